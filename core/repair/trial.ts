import type { Look } from '../engine/look.ts';
import { choosesAmongInstances } from '../model/instances.ts';
import type { FrameTrial } from '../model/repair.ts';
import type { Hit } from '../model/sighting.ts';
import { isCombination, type Leaf, leavesOf, type Recognition } from '../model/task/recognition.ts';
import type { PastFrame } from './past-frames.ts';

/** Another phone's encoder, or a frame of an animation, costs about this much of a score. */
const THIN_MARGIN = 0.05;

/** Undefined where the recognition could not look, as for a UI dump that was not kept. */
export async function tryOn(
  { run, file, diagnosis }: PastFrame,
  recognition: Recognition,
  look: Look,
): Promise<FrameTrial | undefined> {
  const place = { run, file, outcome: diagnosis ? ('missed' as const) : ('passed' as const) };
  const sighting = await look.recognize(recognition);
  if (!sighting.hit) {
    const { reason, score, bbox, blind } = sighting.miss;
    const lacksDump =
      !look.fetchedTree && leavesOf(recognition).some(({ type }) => type === 'ui_text');
    return blind && lacksDump ? undefined : { ...place, hit: false, score, box: bbox, reason };
  }

  const { hit } = sighting;
  const parts = hitsOfLeaves(recognition, hit);
  const thinnest = parts.find(({ leaf, own }) => isThin(leaf, own));
  const placing = parts.find(({ own }) => own.bbox && String(own.bbox) === String(hit.bbox));
  const matches = placing ? await countMatches(placing.leaf, look) : 0;
  return {
    ...place,
    hit: true,
    score: thinnest?.own.score ?? hit.score,
    box: hit.bbox,
    ...(matches > 1 && { matches }),
    ...(thinnest && { thin: thresholdOf(thinnest.leaf) }),
  };
}

/** The leaves that a hit rests on. */
function hitsOfLeaves(recognition: Recognition, hit: Hit | undefined): { leaf: Leaf; own: Hit }[] {
  if (!hit || recognition.inverse) return [];
  if (!isCombination(recognition)) return [{ leaf: recognition, own: hit }];
  if (recognition.type === 'and') {
    return recognition.all_of.flatMap((member, index) =>
      hitsOfLeaves(member, hit.sub_hits?.[index]),
    );
  }
  const member = recognition.any_of[hit.sub_index ?? 0];
  return member ? hitsOfLeaves(member, hit.sub_hits?.[0]) : [];
}

function thresholdOf(leaf: Leaf): number | undefined {
  if (leaf.type === 'yolo') return leaf.conf;
  if (leaf.type === 'scene') return leaf.min_conf;
  // A blank screen's threshold is a ceiling, in grey levels.
  return 'threshold' in leaf && leaf.type !== 'blank_screen' ? leaf.threshold : undefined;
}

function isThin(leaf: Leaf, { score }: Hit): boolean {
  const threshold = thresholdOf(leaf);
  // A text that is equal, or a row that has every word, has no margin to lose.
  const isExact =
    'expected' in leaf && (score === 1 || (leaf.type === 'row' && score === threshold));
  return threshold !== undefined && !isExact && score - threshold < THIN_MARGIN;
}

async function countMatches(leaf: Leaf, look: Look): Promise<number> {
  if (
    leaf.type === 'yolo' ||
    leaf.type === 'color' ||
    choosesAmongInstances('index' in leaf || 'order_by' in leaf ? leaf : {})
  )
    return 1;
  // A copy, or the recogniser would look only where it has just hit.
  const sighting = await look.recognize({ ...leaf });
  return sighting.hit ? sighting.all.length : 0;
}
