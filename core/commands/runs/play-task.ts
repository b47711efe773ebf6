import { systemClock } from '../../base/clock.ts';
import type { Debugger } from '../../engine/debugger.ts';
import { phoneOf } from '../../engine/phone.ts';
import { runTask } from '../../engine/run-task.ts';
import { scriptsBeyondPpOcr } from '../../engine/sweep/text-faults.ts';
import type { Start } from '../../engine/walk.ts';
import { FlightRecorder } from '../../evidence/recorder/flight-recorder.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { Task } from '../../model/task/task.ts';
import { Vision } from '../../vision/recognizer.ts';
import { keepFromAudit } from '../audit/audit.ts';
import type { Call } from '../command.ts';
import { restoreSave } from '../devices/app-data.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { openRun } from './open-run.ts';

export interface Play {
  task: Task;
  start?: Start;
  debug?: Debugger;
  exportTo?: string;
  /** The loading of the task's models, which the first look awaits, with its warnings. */
  models: Promise<string[]>;
}

/** One run on a device that the caller holds: the engine, with its recorders around it. */
export async function playTask(
  { task, start, debug, exportTo, models }: Play,
  open: OpenDevice,
  call: Call,
): Promise<RunResult> {
  const { workspace, signal } = call;
  keepFromAudit(task.secrets ?? []);
  const { config } = workspace.project;
  const { findings } = config;
  const { serial, link } = open.device;
  const { actions: pluginActions } = await workspace.assets.plugins.load();
  const replay = config.replay_cache.enabled
    ? await workspace.replayCache.open(serial, task.name)
    : undefined;
  const log = findings.enabled && findings.logcat ? open.device.watchIncidents() : null;
  const flight = findings.enabled ? new FlightRecorder(open, log?.entries, findings) : null;

  try {
    const opening = { subject: task, device: open.device, flight, exportTo };
    const { recorder, journal } = await openRun(opening, call);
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
      clock: systemClock,
      journal,
      signal,
      start,
      debug,
      async prepare() {
        for (const warning of await models) journal.notice('provider-dropped', warning);
        const unread = config.ocr.lang === undefined && scriptsBeyondPpOcr(task.text_sweep);
        if (unread) journal.notice('sweep-blind', unread);
      },
    });
    stopListening();
    await recorder.attempt(async () => replay?.save());
    return await recorder.seal(ending, signal);
  } finally {
    flight?.close();
  }
}
