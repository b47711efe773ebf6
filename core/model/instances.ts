import { areaOf, type Box, centerOf, contains, overlap } from './geometry.ts';

/** How a recognition ranks its instances, before `index` picks one. */
export const ORDERS = ['score', 'horizontal', 'vertical', 'area'] as const;
export type Order = (typeof ORDERS)[number];

/** Which of several instances is the hit. */
export interface Choice {
  order_by?: Order;
  /** From 0, or from the end if negative. */
  index?: number;
  /** Where this box has instances, only those count. */
  preferred?: Box;
}

export function choosesAmongInstances({ order_by = 'score', index = 0 }: Choice): boolean {
  return order_by !== 'score' || index !== 0;
}

/** @param instances Best first. */
export function ranked<Item extends Placed>(instances: Item[], choice: Choice): Item[] {
  const { order_by, preferred } = choice;
  const inside = instances.filter(({ bbox }) => preferred && contains(preferred, centerOf(bbox)));
  return inOrder(inside.length > 0 ? inside : instances, order_by);
}

interface Placed {
  bbox: Box;
}

/** @param instances Best first. */
export function inOrder<Item extends Placed>(instances: Item[], order: Order = 'score'): Item[] {
  switch (order) {
    case 'score':
      return instances;
    case 'area':
      return instances.toSorted((a, b) => areaOf(b.bbox) - areaOf(a.bbox));
    case 'vertical':
      return inLines(instances, ({ bbox }) => bbox);
    case 'horizontal':
      return inLines(instances, ({ bbox: [x1, y1, x2, y2] }) => [y1, x1, y2, x2]);
  }
}

/** Top to bottom, and left to right among boxes that share a row, so a pixel's jitter is no matter. */
function inLines<Item>(items: Item[], boxOf: (item: Item) => Box): Item[] {
  const heightOf = (box: Box): number => box[3] - box[1];
  const rows: { first: Box; items: Item[] }[] = [];
  for (const item of items.toSorted((a, b) => boxOf(a)[1] - boxOf(b)[1])) {
    const box = boxOf(item);
    const row = rows.at(-1);
    const sharesRow =
      row && box[1] - row.first[1] < Math.min(heightOf(box), heightOf(row.first)) / 2;
    if (sharesRow) row.items.push(item);
    else rows.push({ first: box, items: [item] });
  }
  return rows.flatMap((row) => row.items.sort((a, b) => boxOf(a)[0] - boxOf(b)[0]));
}

/** Greedy non-maximum suppression of boxes that are sorted best first. */
export function withoutOverlaps<Item extends Placed>(
  items: Item[],
  maxOverlap: number,
  most: number,
): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    if (kept.length === most) break;
    if (kept.every(({ bbox }) => overlap(bbox, item.bbox) <= maxOverlap)) kept.push(item);
  }
  return kept;
}
