import { sleepUntil } from '../base/waiting.ts';
import { didYouMean } from '../model/suggest.ts';
import { actionInWords, restartsApp } from '../model/task/action-words.ts';
import { stepLabels, UNREACHED } from '../model/task/step-labels.ts';
import type { TaskNode } from '../model/task/task.ts';
import { armGuardsBefore } from './actions/guard.ts';
import type { Crew } from './crew.ts';
import { executeNode, type HandOff } from './execute-node.ts';
import { findNext, type NextStep, skipTo } from './find-next.ts';
import { rememberEntry } from './replay.ts';
import type { Failure, Skip } from './run-context.ts';
import { Trail } from './trail.ts';

export type WalkEnd = { kind: 'completed' } | HandOff | Failure;

/** The state machine: from node to node until the task ends. A stop or a lost device throws. */
export async function walk(crew: Crew, startAfter: string | undefined): Promise<WalkEnd> {
  const { task, config, journal, crashes } = crew;
  const maxSteps = task.max_steps ?? config.engine.max_steps;
  const labels = stepLabels(task);

  let steps = 0;
  const trail = new Trail(task);
  let next = await begin(crew, trail, startAfter);
  while (next.kind === 'found' || next.kind === 'skip') {
    if (next.kind === 'skip') {
      trail.forget();
      next = await skipTo(crew, next.target);
      continue;
    }

    const { node, hit, look, arrival } = next;
    if (++steps > maxSteps) {
      const error =
        `Max steps (${maxSteps}) exceeded at node '${node.name}'. ` +
        'The task is going round in circles, or needs a higher "max_steps".';
      return { kind: 'failure', error };
    }
    trail.enter(node);
    journal.node = node.name;
    crashes.sawCrash = false;
    crew.watchdogs.noteHit(hit);
    const label = labels.get(node.name) ?? UNREACHED;
    const does = actionInWords(node.action, hit, task.secrets);
    const restarts = restartsApp(node.action) || undefined;
    journal.emit(
      { event: 'node_recognized', node: node.name, label, hit, arrival, does, restarts },
      look.fetchedFrame,
    );
    if (look.fetchedFrame) rememberEntry(crew, node, hit, look.fetchedFrame);
    next = (await executeNode(crew, next)) ?? (await leave(crew, trail, node));
  }
  return next;
}

async function begin(
  crew: Crew,
  trail: Trail,
  startAfter: string | undefined,
): Promise<NextStep | WalkEnd> {
  const { task, journal } = crew;
  if (startAfter === undefined) return findNext(crew, [task.entry], null);

  const node = task.nodes.get(startAfter);
  if (!node) {
    const hint = didYouMean(startAfter, task.nodes.keys());
    return { kind: 'failure', error: `Unknown start_after node '${startAfter}'.${hint}` };
  }
  journal.emit({ event: 'agent_resume', node: node.name });
  trail.resumeAt(node.name);
  armGuardsBefore(crew, node.name);
  return leave(crew, trail, node);
}

async function leave(crew: Crew, trail: Trail, node: TaskNode): Promise<NextStep | WalkEnd> {
  const from = trail.leave(node);
  if (from) return findNext(crew, from.next, from.name);
  if (trail.possibleCallers.length > 0) {
    const error =
      `The subroutine has ended at '${node.name}', but the run was resumed inside it, so its caller ` +
      `is not known. Resume after one of: ${trail.possibleCallers.join(', ')}.`;
    return { kind: 'failure', error };
  }
  return (await linger(crew)) ?? { kind: 'completed' };
}

/** The last input can still crash the game, or be refused; a blank screen can still be a fade. */
async function linger(crew: Crew): Promise<Skip | Failure | undefined> {
  const { eyes, watchdogs, clock, signal } = crew;
  if (clock.now() >= eyes.graceEndsAt && watchdogs.blankCountsAt === Infinity) return undefined;

  await sleepUntil(clock, eyes.graceEndsAt, signal);
  eyes.assertLinkHeld();
  for (;;) {
    const look = eyes.look();
    const effect = await watchdogs.check(look);
    if (effect || watchdogs.blankCountsAt === Infinity) return effect;
    await eyes.waitForNews(look, watchdogs.blankCountsAt);
  }
}
