import type { Pause } from '../model/run-event.ts';
import { nodeNamed, type Task, type TaskNode } from '../model/task/task.ts';
import type { Crew } from './crew.ts';
import type { Debugger } from './debugger.ts';
import { type Interrupted, Wait, type WaitOutcome } from './wait.ts';

/** What to wait for, in whichever version of the task is being played. */
export type Awaited = (task: Task) => string[];

/** A pause that is over, and whether the task was edited during it. */
type Ended = Pause & { edited: boolean };

export type Outcome = Exclude<WaitOutcome, Interrupted> & { candidates: TaskNode[] };

/**
 * A wait that the debugger can stop. After a pause it begins afresh, with all of its time: the
 * screen and the task may both have changed, and nothing seen before is acted on.
 */
export async function awaitNodes(
  crew: Crew,
  awaited: Awaited,
  skipTarget?: string,
): Promise<Outcome> {
  let last: Ended | undefined;
  for (;;) {
    const candidates = awaited(crew.task).map((name) => nodeNamed(crew.task, name));
    const outcome = await new Wait(crew, candidates, skipTarget).run();
    const awaiting = candidates.map(({ name }) => name);
    const pause = pauseFor(outcome, awaiting, crew.debug, last);
    if (pause) last = await holdAt(pause, awaited, crew);
    else if (outcome.kind !== 'interrupted') return { ...outcome, candidates };
  }
}

/** @param last The pause that this wait was resumed from. It does not stop for the same again. */
function pauseFor(
  outcome: WaitOutcome,
  awaiting: string[],
  { breakpoints, isStepping, isPauseRequested }: Debugger,
  last: Ended | undefined,
): Pause | undefined {
  switch (outcome.kind) {
    case 'interrupted':
      return { reason: 'request', node: null, awaiting };
    case 'found': {
      const at = { node: outcome.node.name, awaiting, hit: outcome.hit };
      if (isPauseRequested) return { reason: 'request', ...at };
      const wasMended = last?.reason === 'miss' && last.edited && awaiting.length === 1;
      const hasStoppedHere = last?.node === at.node || wasMended;
      if (isStepping) return last ? undefined : { reason: 'step', ...at };
      return breakpoints.has(at.node) && !hasStoppedHere
        ? { reason: 'breakpoint', ...at }
        : undefined;
    }
    case 'timeout': {
      const isWatched =
        isStepping || isPauseRequested || awaiting.some((name) => breakpoints.has(name));
      const isGivenUp = last?.reason === 'miss' && !last.edited;
      const { diagnoses } = outcome.why;
      return isWatched && !isGivenUp
        ? { reason: 'miss', node: null, awaiting, diagnoses }
        : undefined;
    }
    default:
      return undefined;
  }
}

async function holdAt(pause: Pause, awaited: Awaited, crew: Crew): Promise<Ended> {
  const { journal, debug, trail, watchdogs, signal } = crew;
  const objectionTo = (task: Task): string | undefined => {
    const gone = trail.standsOn.find((name) => !task.nodes.has(name));
    if (gone !== undefined) return `The run has got to '${gone}', which the task no longer has.`;
    const names = awaited(task);
    const canGoOn = names.length > 0 && names.every((name) => task.nodes.has(name));
    return canGoOn
      ? undefined
      : `The task no longer leads on to '${pause.awaiting.join("' or '")}'.`;
  };
  const announce = (): void => journal.emit({ event: 'paused', ...pause });

  const { task, pausedMs } = await debug.hold({ pause, objectionTo, announce }, signal);
  if (task) crew.adopt(task);
  watchdogs.forgetBlank();
  const edited = task !== undefined;
  journal.emit({
    event: 'resumed',
    paused_ms: Math.round(pausedMs),
    edited,
    task_version: task?.version,
  });
  return { ...pause, edited };
}
