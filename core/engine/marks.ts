import type { Mark } from '../model/finding.ts';
import { type Scale, scaleBox } from '../model/geometry.ts';
import { type Hit, type Miss, WORTH_SHOWING } from '../model/sighting.ts';
import { leavesOf, usesRoi } from '../model/task/recognition.ts';
import type { TaskNode } from '../model/task/task.ts';

export function marksOfHit({ bbox, text, sub_hits }: Hit): Mark[] {
  if (sub_hits) return sub_hits.flatMap(marksOfHit);
  return bbox ? [{ kind: 'found', box: bbox, label: text }] : [];
}

/** Where a node was sought, and what came nearest. */
export function marksOfMiss(node: TaskNode, { bbox, score }: Miss, scale: Scale): Mark[] {
  const marks = leavesOf(node.recognition).flatMap((leaf): Mark[] =>
    leaf.roi && usesRoi(leaf)
      ? [{ kind: 'searched', box: scaleBox(leaf.roi, scale), label: node.name }]
      : [],
  );
  if (bbox && score >= WORTH_SHOWING)
    marks.push({ kind: 'nearest', box: bbox, label: score.toFixed(2) });
  return marks;
}
