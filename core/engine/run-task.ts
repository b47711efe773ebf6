import { follow } from '../base/waiting.ts';
import type { Ending } from '../model/run-result.ts';
import type { Crew } from './crew.ts';
import { Debugger } from './debugger.ts';
import { endingOf, endingOfError, endingOfOverdue, STOPPED } from './endings.ts';
import { gatherCrew } from './gather-crew.ts';
import { Introductions } from './introductions.ts';
import type { Failure, RunContext } from './run-context.ts';
import { limitRun } from './run-limit.ts';
import { VitalsWatch } from './vitals-watch.ts';
import { type Start, walk } from './walk.ts';
import { wrapUp } from './wrap-up.ts';

export interface RunOptions extends RunContext {
  start?: Start;
  /** Without one, the run never pauses. */
  debug?: Debugger;
  /** Whatever else must be ready before the first look. It runs while the phone wakes. */
  prepare?: (signal: AbortSignal) => Promise<void>;
}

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
