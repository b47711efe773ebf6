import { resolve } from 'node:path';
import { systemClock } from '../../base/clock.ts';
import { Journal } from '../../engine/journal.ts';
import { phoneOf } from '../../engine/phone.ts';
import { runTask } from '../../engine/run-task.ts';
import { FlightRecorder } from '../../evidence/recorder/flight-recorder.ts';
import { RunRecorder } from '../../evidence/recorder/run-recorder.ts';
import { TRACE_VERSION } from '../../model/run-event.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { Task } from '../../model/task/task.ts';
import { Vision } from '../../vision/recognizer.ts';
import { keepFromAudit } from '../audit/audit.ts';
import type { Call } from '../command.ts';
import type { OpenDevice } from '../device-access.ts';
import { restoreSave } from '../tools/app-data/saves.ts';

export interface Play {
  task: Task;
  startAfter?: string;
  exportTo?: string;
  /** The loading of the task's models, which the first look awaits, with its warnings. */
  models: Promise<string[]>;
}

/** One run on a device that the caller holds: the engine, with its recorders around it. */
export async function playTask(
  { task, startAfter, exportTo, models }: Play,
  open: OpenDevice,
  call: Call,
): Promise<RunResult> {
  const { workspace, signal, report } = call;
  keepFromAudit(task.secrets ?? []);
  const { config } = workspace.project;
  const { findings } = config;
  const { serial, link, stream } = open.device;
  const clock = systemClock;
  const { actions: pluginActions } = await workspace.assets.plugins.load();
  const replay = config.replay_cache.enabled
    ? await workspace.replayCache.open(serial, task.name)
    : undefined;
  const log = findings.enabled && findings.logcat ? open.device.watchIncidents() : null;
  const flight = findings.enabled ? new FlightRecorder(open, log?.entries, findings) : null;

  try {
    const recorder = await RunRecorder.open({
      config,
      outputs: workspace,
      serial,
      flight,
      secrets: task.secrets,
      exportFolder: exportTo === undefined ? workspace.exportFolder : resolve(exportTo),
      onEvent: (event) => report({ kind: 'run-event', event }),
    });
    const journal = new Journal(clock, recorder.record);
    journal.emit({
      event: 'run_started',
      schema_version: TRACE_VERSION,
      run_id: recorder.runId,
      task: task.name,
      device: serial,
      budgets: task.budgets,
    });

    if (stream.fallbackNotice) journal.emit({ event: 'notice', ...stream.fallbackNotice });
    const stopListening = link.notices.add((notice) =>
      journal.emit({ event: 'notice', ...notice }),
    );
    const ending = await runTask({
      task,
      config,
      phone: phoneOf(open.device, open.frames, log),
      recognizer: new Vision(workspace.workers, workspace.assets),
      replay,
      pluginActions,
      restoreSave: (app, save, within) =>
        restoreSave(open.device, app, save, { ...call, signal: within }),
      clock,
      journal,
      signal,
      startAfter,
      async prepare() {
        for (const warning of await models) journal.notice('provider-dropped', warning);
      },
    });
    stopListening();
    await recorder.attempt(async () => replay?.save());
    return await recorder.seal(ending, signal);
  } finally {
    flight?.close();
  }
}
