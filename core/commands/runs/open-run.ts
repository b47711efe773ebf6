import { resolve } from 'node:path';
import { systemClock } from '../../base/clock.ts';
import { Journal } from '../../engine/journal.ts';
import type { FlightRecorder } from '../../evidence/recorder/flight-recorder.ts';
import { RunRecorder } from '../../evidence/recorder/run-recorder.ts';
import type { Device } from '../../device/device.ts';
import { TRACE_VERSION } from '../../model/run-event.ts';
import type { Task } from '../../model/task/task.ts';
import type { Call } from '../command.ts';

export interface Opening {
  /** An exploration has only a name. */
  subject: Pick<Task, 'name'> & Partial<Pick<Task, 'secrets' | 'budgets' | 'given' | 'version'>>;
  device: Device;
  flight: FlightRecorder | null;
  exportTo: string | undefined;
}

/** Makes a run's folder, and begins its trace. */
export async function openRun(
  { subject, device: { serial, stream }, flight, exportTo }: Opening,
  { workspace, report }: Call,
): Promise<{ recorder: RunRecorder; journal: Journal }> {
  const secrets = [...(subject.secrets ?? [])];
  const recorder = await RunRecorder.open({
    config: workspace.project.config,
    outputs: workspace,
    serial,
    flight,
    secrets,
    params: subject.given,
    exportFolder: exportTo === undefined ? workspace.exportFolder : resolve(exportTo),
    onEvent: (event) => report({ kind: 'run-event', event }),
  });
  const journal = new Journal(systemClock, recorder.record, secrets);
  journal.emit({
    event: 'run_started',
    schema_version: TRACE_VERSION,
    run_id: recorder.runId,
    task: subject.name,
    device: serial,
    budgets: subject.budgets,
    folder: recorder.folder,
    task_version: subject.version,
  });
  if (stream.fallbackNotice) journal.emit({ event: 'notice', ...stream.fallbackNotice });
  return { recorder, journal };
}
