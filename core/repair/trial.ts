import type { Look } from '../engine/look.ts';
import { choosesAmongInstances } from '../model/instances.ts';
import { hitsOfLeaves, thinPartOf, thresholdOf } from '../model/margin.ts';
import type { FrameTrial } from '../model/repair.ts';
import { type Leaf, leavesOf, type Recognition } from '../model/task/recognition.ts';
import type { PastFrame } from './past-frames.ts';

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
  const thinnest = thinPartOf(recognition, hit);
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
