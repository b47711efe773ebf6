import type { Hit } from './sighting.ts';
import { isCombination, type Leaf, type Recognition } from './task/recognition.ts';

/** Another phone's encoder, or a frame of an animation, costs about this much of a score. */
const THIN_MARGIN = 0.05;

export interface LeafHit {
  leaf: Leaf;
  own: Hit;
}

/** The leaves that a hit rests on. */
export function hitsOfLeaves(recognition: Recognition, hit: Hit | undefined): LeafHit[] {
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

/** A part of a hit that only just passes, if there is one. */
export function thinPartOf(recognition: Recognition, hit: Hit): LeafHit | undefined {
  return hitsOfLeaves(recognition, hit).find(isThin);
}

export function thresholdOf(leaf: Leaf): number | undefined {
  if (leaf.type === 'yolo') return leaf.conf;
  if (leaf.type === 'scene') return leaf.min_conf;
  // A blank screen's threshold is a ceiling, in grey levels.
  return 'threshold' in leaf && leaf.type !== 'blank_screen' ? leaf.threshold : undefined;
}

function isThin({ leaf, own: { score } }: LeafHit): boolean {
  const threshold = thresholdOf(leaf);
  // A text that is equal, or a row that has every word, has no margin to lose.
  const isExact =
    'expected' in leaf && (score === 1 || (leaf.type === 'row' && score === threshold));
  return threshold !== undefined && !isExact && score - threshold < THIN_MARGIN;
}
