import { entryOf } from '../base/maps.ts';
import { sleepUntil } from '../base/waiting.ts';
import { didYouMean } from '../model/suggest.ts';
import { actionInWords, restartsApp } from '../model/task/action-words.ts';
import { launchesApp } from '../model/task/action.ts';
import { stepLabels, UNREACHED } from '../model/task/step-labels.ts';
import type { Task, TaskNode } from '../model/task/task.ts';
import { armGuardsBefore } from './actions/guard.ts';
import type { Crew } from './crew.ts';
import { executeNode, type HandOff } from './execute-node.ts';
import { type Entry, findNext, type NextStep, skipTo } from './find-next.ts';
import { rememberEntry } from './replay.ts';
import type { Failure, Skip } from './run-context.ts';

export type WalkEnd = { kind: 'completed' } | HandOff | Failure;

/** Where a run begins, if not at the task's entry. */
export interface Start {
  node: string;
  /** `after` awaits the node's `next`, as after a hand-off. `only` ends the run after the node. */
  mode: 'after' | 'at' | 'only';
}

/** The state machine: from node to node until the task ends. A stop or a lost device throws. */
export async function walk(crew: Crew, start: Start | undefined): Promise<WalkEnd> {
  const { config, trail } = crew;
  let steps = 0;
  let next = await begin(crew, start);
  while (next.kind === 'found' || next.kind === 'skip') {
    if (next.kind === 'skip') {
      if (start?.mode === 'only') return skippedAlone(start.node, next);
      trail.forget();
      next = await skipTo(crew, next.target);
      continue;
    }

    const { node } = next;
    const maxSteps = crew.task.max_steps ?? config.engine.max_steps;
    if (++steps > maxSteps) {
      await crew.disturbances.assertNotTurned();
      const error =
        `Max steps (${maxSteps}) exceeded at node '${node.name}'. ` +
        'The task is going round in circles, or needs a higher "max_steps".';
      return { kind: 'failure', error };
    }
    enter(crew, next);
    // What shows before a launch is some other app's.
    if (launchesApp(node.action)) crew.disturbances.noteLaunch();
    else await crew.sweeper.fetchAndVisit(next.look);
    const effect = await executeNode(crew, next);
    await crew.sweeper.keepUp();
    next = effect ?? (await (start?.mode === 'only' ? finish(crew) : leave(crew, node)));
  }
  return next;
}

const labels = new WeakMap<Task, Map<string, string>>();

function enter(crew: Crew, { node, hit, look, arrival }: Entry): void {
  const { task, journal } = crew;
  crew.trail.enter(node);
  journal.node = node.name;
  crew.eyes.noteEntry(look);
  // A node that looks for nothing shows neither that the app is back, nor that an input arrived.
  if (node.recognition.type !== 'always' || launchesApp(node.action)) {
    crew.crashes.sawCrash = false;
    crew.disturbances.noteRecognition(look.fetchedFrame?.size);
    const isRowByPixels = node.recognition.type === 'row' && hit.channel === 'ocr';
    if (isRowByPixels && crew.eyes.dumpFailure) crew.disturbances.noteGuess(crew.eyes.dumpFailure);
  }
  crew.watchdogs.noteHit(hit);
  const label = entryOf(labels, task, () => stepLabels(task)).get(node.name) ?? UNREACHED;
  const does = actionInWords(node.action, hit, task.secrets);
  const restarts = restartsApp(node.action) || undefined;
  journal.emit(
    { event: 'node_recognized', node: node.name, label, hit, arrival, does, restarts },
    look.fetchedFrame,
    { recognition: node.recognition, dump: look.fetchedTree?.xml },
  );
  if (look.fetchedFrame) rememberEntry(crew, node, hit, look.fetchedFrame);
}

async function begin(crew: Crew, start: Start | undefined): Promise<NextStep | WalkEnd> {
  const { task, journal, trail } = crew;
  if (!start) return findNext(crew, ({ entry }) => [entry], { after: null });

  const node = task.nodes.get(start.node);
  if (!node) {
    const hint = didYouMean(start.node, task.nodes.keys());
    return { kind: 'failure', error: `Unknown start_after node '${start.node}'.${hint}` };
  }
  trail.resumeAt(node.name);
  crew.disturbances.noteResume();
  armGuardsBefore(crew, node.name);
  if (start.mode === 'after') {
    journal.emit({ event: 'agent_resume', node: node.name });
    return leave(crew, node);
  }
  const isAlone = start.mode === 'only';
  journal.notice('partial-run', `This run ${isAlone ? 'plays only' : 'starts at'} '${node.name}'.`);
  return findNext(crew, () => [node.name], { after: null, mayRecover: !isAlone });
}

function skippedAlone(node: string, { target }: Skip): Failure {
  const error = `A finding at '${node}' would have sent the whole task to '${target}'.`;
  return { kind: 'failure', error };
}

async function leave(crew: Crew, node: TaskNode): Promise<NextStep | WalkEnd> {
  const { trail } = crew;
  const after = trail.leave(node)?.name;
  if (after !== undefined) {
    return findNext(crew, ({ nodes }) => nodes.get(after)?.next ?? [], { after });
  }
  if (trail.possibleCallers.length > 0) {
    const error =
      `The subroutine has ended at '${node.name}', but the run was resumed inside it, so its caller ` +
      `is not known. Resume after one of: ${trail.possibleCallers.join(', ')}.`;
    return { kind: 'failure', error };
  }
  return finish(crew);
}

async function finish(crew: Crew): Promise<Skip | WalkEnd> {
  const effect = await linger(crew);
  if (effect) return effect;
  await crew.disturbances.assertLastInputArrived();
  // No node looks at the screen that the last action leads to.
  await crew.sweeper.fetchAndVisit(crew.eyes.look());
  return { kind: 'completed' };
}

/** The last input can still crash the game, or be refused; a blank screen can still be a fade. */
async function linger(crew: Crew): Promise<Skip | Failure | undefined> {
  const { eyes, watchdogs, clock, signal } = crew;
  if (clock.now() >= eyes.graceEndsAt && watchdogs.blankCountsAt === Infinity) return undefined;

  await sleepUntil(clock, eyes.graceEndsAt, signal);
  for (;;) {
    const look = eyes.look();
    const effect = await watchdogs.check(look);
    if (effect || watchdogs.blankCountsAt === Infinity) return effect;
    await eyes.waitForNews(look, watchdogs.blankCountsAt);
  }
}
