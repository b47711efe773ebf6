import { isDeviceProblem, messageOf, PlayproofError } from '../base/errors.ts';
import { follow } from '../base/waiting.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import type { Ending } from '../model/run-result.ts';
import type { Crew } from './crew.ts';
import { Debugger } from './debugger.ts';
import { gatherCrew } from './gather-crew.ts';
import { Introductions } from './introductions.ts';
import type { Failure, RunContext } from './run-context.ts';
import { limitRun } from './run-limit.ts';
import { VitalsWatch } from './vitals-watch.ts';
import { type Start, walk, type WalkEnd } from './walk.ts';

export interface RunOptions extends RunContext {
  start?: Start;
  /** Without one, the run never pauses. */
  debug?: Debugger;
  /** Whatever else must be ready before the first look. It runs while the phone wakes. */
  prepare?: (signal: AbortSignal) => Promise<void>;
}

/** A stop must be prompt, and a device that has stalled must not hold the report back. */
const WRAP_UP_MS = 3000;
const WRAP_UP_ROUND_TRIPS = 8;

/** Plays a task to its end. It never throws: every ending is a `run_finished` event. */
export async function runTask(options: RunOptions): Promise<Ending> {
  options.journal.keepSecret(options.task.secrets);
  const running = new AbortController();
  const unfollow = follow(running, options.signal, options.phone.link.ended);
  const debug = options.debug ?? new Debugger(options.clock);
  const crew = gatherCrew({ ...options, signal: running.signal }, debug);
  const stopNudging = debug.changes.add(() => crew.eyes.nudge());
  const introductions = new Introductions(crew, crew.app);
  const vitals = new VitalsWatch(crew);
  introductions.start();
  vitals.start();

  const overdue = new Error('The run has taken too long.');
  const cancelLimit = limitRun(crew, () => {
    const blame = crew.crashes.sawCrash
      ? Promise.resolve()
      : crew.disturbances.assertGameIsToBlame();
    blame.then(
      () => running.abort(overdue),
      (error: unknown) => running.abort(error),
    );
  });

  let ending: Ending;
  let failure: Failure | undefined;
  try {
    await Promise.all([startUp(crew), options.prepare?.(running.signal)]);
    const end = await walk(crew, options.start);
    ending = endingOf(end);
    if (end.kind === 'failure') failure = end;
  } catch (error) {
    if (options.signal.aborted) ending = STOPPED;
    else ending = running.signal.reason === overdue ? endingOfOverdue(crew) : endingOfError(error);
  }
  cancelLimit();
  stopNudging();
  running.abort();
  unfollow();

  vitals.finish(ending);
  await crew.sweeper.finish(options.signal);
  await Promise.all([wrapUp(crew, ending, failure), introductions.finish(ending)]);
  crew.eyes.close();
  crew.journal.emit({ event: 'run_finished', ...ending });
  return ending;
}

async function startUp({ phone, eyes, processes, signal }: Crew): Promise<void> {
  await phone.log?.start(signal);
  void processes.follow();
  if (await phone.screen.wake(signal)) eyes.noteInput();
  void phone.input.keepAwake(signal);
}

export const STOPPED: Ending = {
  status: 'stopped',
  error: 'Stopped by user request',
  handoff: null,
};

function endingOf(end: WalkEnd): Ending {
  switch (end.kind) {
    case 'completed':
      return { status: 'completed', error: null, handoff: null };
    case 'handoff': {
      const { node, instruction } = end;
      return { status: 'agent_required', error: null, handoff: { node, instruction } };
    }
    case 'failure':
      return { status: 'failed', error: end.error, handoff: null };
  }
}

function endingOfOverdue({ task, journal }: Crew): Ending {
  const where = journal.node === null ? 'before its first step' : `having got to '${journal.node}'`;
  const error = `The run went past its timeout of ${task.run_timeout_ms} ms, ${where}.`;
  return { status: 'failed', error, handoff: null };
}

export function endingOfError(error: unknown): Ending {
  const failed = { status: 'failed', error: messageOf(error), handoff: null } as const;
  if (isDeviceProblem(error)) return { ...failed, cause: 'device' };
  if (error instanceof PlayproofError) return failed;
  return { ...failed, error: `Playproof itself failed: ${failed.error}` };
}

/** The findings that can only be made at the end. */
async function wrapUp(crew: Crew, ending: Ending, failure: Failure | undefined): Promise<void> {
  const { phone, journal, crashes, eyes, clock } = crew;
  const limit = new AbortController();
  const limitMs = WRAP_UP_MS + WRAP_UP_ROUND_TRIPS * phone.stream.lagMs;
  const cancelLimit = clock.at(clock.now() + limitMs, () => limit.abort());

  if (!ending.cause && ending.status !== 'stopped') await crew.processes.check(limit.signal);
  await phone.log?.finish(limit.signal).catch((error: unknown) => {
    if (ending.cause || ending.status === 'stopped') return;
    const reason = limit.signal.aborted ? 'it took too long' : messageOf(error);
    journal.notice(
      'log-incomplete',
      `The log could not be read (${reason}), so a crash may be missing.`,
    );
  });
  const needsFrame = crashes.hasNews || (ending.status === 'failed' && !failure?.frame);
  const lastFrame = needsFrame
    ? await phone.frames.current(limit.signal).catch(() => eyes.lastFrame)
    : undefined;
  cancelLimit();

  await crashes.record(lastFrame);
  reportRottingAnchors(crew);
  if (ending.status === 'failed') {
    const blame = ending.cause ? 'A device problem, not a bug in the game. ' : '';
    const message = `${blame}${ending.error}`;
    const extra = ending.cause && { cause: ending.cause };
    const { marks, moment, frame = lastFrame } = failure ?? {};
    const diagnoses = ending.cause ? blameDevice(crew, ending) : failure?.diagnoses;
    journal.finding(
      { type: 'task_failure', severity: 'error', message, extra, marks, diagnoses, moment },
      frame,
    );
  }
}

function blameDevice({ journal }: Crew, { error }: Ending): Diagnosis[] {
  const message = error ?? '';
  return journal.busyWith.map((node) => ({ node, cause: 'device_problem', message }));
}

function reportRottingAnchors({ journal, config }: Crew): void {
  const limit = config.engine.rot_suspect_timeouts;
  for (const [node, stats] of journal.stats) {
    const { timeout_recoveries: timeouts, drift_count: drifts } = stats;
    if (limit === 0 || Math.max(timeouts, drifts) < limit) continue;
    const trouble = timeouts >= limit ? `timed out ${timeouts}` : `moved ${drifts}`;
    const message = `'${node}' ${trouble} times. Check that its anchor still matches the game.`;
    journal.finding({
      type: 'anchor_rot_suspect',
      severity: 'warning',
      node,
      message,
      extra: stats,
    });
  }
}
