import { PlayproofError } from '../base/errors.ts';
import { examine } from '../engine/diagnosis/examine.ts';
import { anchorToken } from '../evidence/node-frames.ts';
import { blamesAnchor, CAUSE_NAMES } from '../model/diagnosis.ts';
import { type FrameTrial, type NodeRetest, tallyOf, type TaskRetest } from '../model/repair.ts';
import { didYouMean, someOf } from '../model/suggest.ts';
import { byLabel, stepLabels, UNREACHED } from '../model/task/step-labels.ts';
import type { TaskNode } from '../model/task/task.ts';
import { isSameScreen } from '../vision/frame.ts';
import { loadStill, type PastFrame, type PastFrames } from './past-frames.ts';
import { openVariants, type TaskSource, type TaskVariants } from './task-variants.ts';
import { tryOn } from './trial.ts';
import { lookAt, type Workshop } from './workshop.ts';

export interface RetestRequest extends TaskSource {
  /** Only this node. */
  node?: string;
}

type Verdict = Pick<NodeRetest, 'status' | 'message' | 'trials'>;

/** Tries each node of a task on the frames where past runs recognised it, and where the last missed it. */
export async function retest(request: RetestRequest, workshop: Workshop): Promise<TaskRetest> {
  const variants = await openVariants(request, workshop);
  const { past, usual } = variants;
  const { task } = usual;
  if (request.node !== undefined && !task.nodes.has(request.node)) {
    const message = `"${task.name}" has no node '${request.node}'.`;
    throw new PlayproofError('bad-argument', message + didYouMean(request.node, task.nodes.keys()));
  }
  const labels = stepLabels(task);

  const nodes: NodeRetest[] = [];
  for (const node of task.nodes.values()) {
    if (request.node !== undefined && node.name !== request.node) continue;
    const verdict = await retestNode(node, variants, workshop);
    nodes.push({ node: node.name, label: labels.get(node.name) ?? UNREACHED, ...verdict });
  }
  nodes.sort((a, b) => byLabel(a.label, b.label));

  const gone = past.nodes.filter((name) => !task.nodes.has(name));
  const notes = [
    past.lost > 0 && `Frames that have been deleted: ${past.lost}.`,
    gone.length > 0 && `Past runs have frames of nodes that are gone or renamed: ${someOf(gone)}.`,
  ];
  return { task: task.name, runs: past.runs, nodes, notes: notes.filter((note) => note !== false) };
}

async function retestNode(
  node: TaskNode,
  variants: TaskVariants,
  workshop: Workshop,
): Promise<Verdict> {
  if (node.recognition.type === 'always') return untried('It has no anchor to try.');
  const { past } = variants;
  const lastMiss = await telltaleMiss(node, past);
  const frames = [...(lastMiss ? [lastMiss] : []), ...past.passed(node.name)];

  const trials: FrameTrial[] = [];
  let outdated = 0;
  let hasPassedAsItIs = false;
  for (const frame of frames) {
    const { task } = await variants.given(frame.params);
    const { recognition } = task.nodes.get(node.name) ?? node;
    const still = await loadStill(frame);
    const look = still && lookAt(still, task.screen, workshop);
    const trial = look && (await tryOn(frame, recognition, look));
    if (!look || !trial) continue;
    // Only the first miss is told, and it takes a wider search to explain one.
    if (!trial.hit && trials.every(({ hit }) => hit)) {
      trial.reason = (await examine(recognition, look, { screen: task.screen }))?.reason;
    }
    const isAsItIs = frame.anchor === anchorToken(recognition);
    // The anchor was changed on purpose, and has worked on a phone since.
    if (!trial.hit && !isAsItIs && hasPassedAsItIs) outdated++;
    else trials.push(trial);
    hasPassedAsItIs ||= isAsItIs && trial.outcome === 'passed';
  }

  if (trials.length === 0) return untried(whyUntried(frames, past.ofNode(node.name)));
  const { status, message } = judge(trials);
  const aside = outdated > 0 ? ` Older frames, from before it was changed: ${outdated}.` : '';
  return { status, message: message + aside, trials };
}

function whyUntried(chosen: PastFrame[], [newest]: PastFrame[]): string {
  if (chosen.length > 0) return 'Its frames are damaged, or lack their UI dumps.';
  if (!newest?.diagnosis) return 'No past run has a frame of it.';
  const [cause] = CAUSE_NAMES[newest.diagnosis.cause];
  return `It has never passed, and its miss may be the game's doing: ${cause}.`;
}

function untried(message: string): Verdict {
  return { status: 'untried', message, trials: [] };
}

/** A miss since the node last passed, on a screen where it should have hit. */
async function telltaleMiss(node: TaskNode, past: PastFrames): Promise<PastFrame | undefined> {
  const frames = past.ofNode(node.name);
  const [passed] = past.passed(node.name);
  const since = passed ? frames.slice(0, frames.indexOf(passed)) : frames;
  // After BACK the screen is another, so a run's first miss tells most.
  const miss = since.findLast(({ run }) => run === since[0]?.run);
  const cause = miss?.diagnosis?.cause;
  if (!miss || !cause) return undefined;
  if (!passed || cause === 'outside_roi' || cause === 'other_resolution')
    return blamesAnchor(cause) ? miss : undefined;
  if (!blamesAnchor(cause) && (cause !== 'absent' || node.on_timeout !== undefined))
    return undefined;
  const [before, after] = await Promise.all([loadStill(passed), loadStill(miss)]);
  return before && after && isSameScreen(before.frame, after.frame) ? miss : undefined;
}

function judge(trials: FrameTrial[]): Pick<Verdict, 'status' | 'message'> {
  const failed = trials.find(({ outcome }) => outcome === 'missed');
  const onFailed = failed?.hit ? ', and the one that failed' : ', but not the one that failed';
  const onlyFailed = `${failed?.hit ? 'Hits' : 'Misses'} the frame that failed`;
  const tally =
    failed && trials.length === 1 ? onlyFailed : `Hits ${tallyOf(trials)}${failed ? onFailed : ''}`;

  const miss = trials.find(({ hit }) => !hit);
  if (miss) return { status: 'misses', message: `${tally}: ${miss.reason}.` };
  const twice = trials.find(({ matches }) => matches);
  if (twice) {
    const remedy = 'Narrow its ROI, or give an "index".';
    return {
      status: 'twice',
      message: `${tally}, but matches in ${twice.matches} places. ${remedy}`,
    };
  }
  const thinOnes = trials.filter((trial) => trial.thin !== undefined);
  const [thin] = thinOnes.sort((a, b) => a.score - b.score);
  // A run takes the first frame that passes, so a few are caught in the middle of a fade.
  if (thin && thinOnes.length >= trials.length / 2) {
    return {
      status: 'thin',
      message: `${tally}, but scores only ${thin.score.toFixed(2)} and needs ${thin.thin}.`,
    };
  }
  const least = Math.min(...trials.map(({ score }) => score));
  return { status: 'ok', message: `${tally}. Lowest score ${least.toFixed(2)}.` };
}
