import { Scene } from '../agent/scene.ts';
import { examine } from '../engine/diagnosis/examine.ts';
import type { Cause } from '../model/diagnosis.ts';
import type { Box } from '../model/geometry.ts';
import type { RepairOffer } from '../model/repair.ts';
import { isCombination, type Leaf } from '../model/task/recognition.ts';
import { isSameScreen } from '../vision/frame.ts';
import { findMiss, type FoundMiss, type MissRequest } from './find-miss.ts';
import { objectionTo, type Site } from './mend.ts';
import { loadStill, type PastFrames, type Still } from './past-frames.ts';
import { prove, type Proven } from './prove.ts';
import { remediesFor } from './remedies.ts';
import { openVariants } from './task-variants.ts';
import { lookAt, type Workshop } from './workshop.ts';

export interface Proposal extends FoundMiss, Pick<RepairOffer, 'task' | 'advice'> {
  /** Undefined where there is no repair. */
  site?: Site;
  proven: Proven[];
}

/** For causes that no edit of the anchor would mend. */
const ADVICE: Partial<Record<Cause, string>> = {
  other_app: 'The anchor may be sound. See in the timeline how the run left the app.',
  wedged_input:
    'The anchor may be sound. The game did not answer the last input, which may be a bug.',
  device_problem: 'The task and the game are not at fault. Mend the device, and run again.',
  still_there: 'What should have gone is still there. Give it longer, or report it as a bug.',
  unusable: 'Mend what the message names, and run again.',
};
const IN_THE_WAY =
  'The anchor may be sound. If a harmless dialog is in the way, add it as a popup. If the button stays disabled, a step before it is missing, or the game has a bug. If the step is meant for that dialog, pick a new anchor from the frame.';
const BY_HAND =
  'Nothing sound takes its place on that screen. If the game was meant to show it, report the bug. If not, pick a new anchor from the frame.';
const OTHER_SCREEN =
  'This screen is unlike those where the step passed, so the game may have gone wrong rather than changed. If it was redesigned, pick a new anchor from the frame.';
const TURN_IT =
  'Play the task on a screen of the size and orientation that it was drawn for, or set its "screen".';

/** Finds the edits that would have mended a miss, and tries each on past frames. It changes nothing. */
export async function propose(request: MissRequest, workshop: Workshop): Promise<Proposal> {
  const variants = await openVariants(request, workshop);
  const { past, usual } = variants;
  const { name } = usual.task;
  const miss = await findMiss({ ...request, task: name }, past, workshop);
  const advise = (advice: string): Proposal => ({ ...miss, task: name, proven: [], advice });

  const { node, cause } = miss.diagnosis;
  const advice = ADVICE[cause];
  if (advice) return advise(advice);
  const failedStill = miss.frame && (await loadStill(miss.frame));
  if (!miss.frame || !failedStill)
    return advise('The frame of this miss is gone, or was not kept. Run the task again.');

  const loaded = await variants.given(miss.frame.params);
  const { nodes, screen } = loaded.task;
  const recognition = nodes.get(node)?.recognition;
  if (!recognition) return advise(`The task no longer has a node '${node}'. Run it again.`);
  const setting = { screen, isOwnDialog: cause !== 'dimmed_or_covered' };
  const clue = await examine(recognition, lookAt(failedStill, screen, workshop), setting);
  if (!clue)
    return advise(
      'The node has been changed since, and now matches that screen. Run the task again.',
    );
  const { part, path } = clue;
  if (isCombination(part) || ADVICE[clue.cause]) return advise(ADVICE[clue.cause] ?? BY_HAND);

  const { formerly, isStrange } = await recall(part, failedStill, past, node, screen, workshop);
  // A dialog that was also up when the step passed is the step's own, and covers nothing.
  if (clue.cause === 'dimmed_or_covered' && (clue.nearest || !formerly)) return advise(IN_THE_WAY);
  // Whatever stands in its place on another screen is something else.
  if (isStrange && !clue.strayed) return advise(OTHER_SCREEN);

  const scene = new Scene({ ...workshop, frame: failedStill.frame, screen });
  const found = await remediesFor({
    clue: { ...clue, part },
    scene,
    tree: failedStill.tree,
    formerly,
    isStrange,
    isCheck: nodes.get(node)?.action.type === 'none',
    hasPassed: past.passed(node).length > 0,
  });
  const site = { loaded, file: variants.file, node, path };
  const objections = await Promise.all(found.map((remedy) => objectionTo(remedy, site)));
  const remedies = found.filter((_, index) => !objections[index]);
  const proven = await prove(
    remedies,
    { site, failed: miss.frame, failedStill, variants },
    workshop,
  );
  if (proven.length > 0) return { ...miss, task: name, site, proven, advice: null };
  const otherwise = clue.cause === 'other_resolution' ? TURN_IT : BY_HAND;
  return advise((remedies.length === 0 && objections.find(Boolean)) || otherwise);
}

/** Where a leaf was when this screen last passed, and whether the step has passed only on others. */
async function recall(
  leaf: Leaf,
  now: Still,
  past: PastFrames,
  node: string,
  screen: [number, number] | undefined,
  workshop: Workshop,
): Promise<{ formerly: Box | undefined; isStrange: boolean }> {
  let [comparable, alike] = [0, 0];
  for (const frame of past.passed(node)) {
    const still = await loadStill(frame);
    if (still?.frame.size.width !== now.frame.size.width) continue;
    comparable++;
    if (!isSameScreen(still.frame, now.frame)) continue;
    alike++;
    const { hit } = await lookAt(still, screen, workshop).recognize(leaf);
    if (hit?.bbox) return { formerly: hit.bbox, isStrange: false };
  }
  return { formerly: undefined, isStrange: comparable > 0 && alike === 0 };
}
