import { entryOf } from '../../base/maps.ts';
import { centerOf, type Size } from '../../model/geometry.ts';
import { type Draft, isActionable } from './draft.ts';

/** Shares of the screen's height. */
const TOP_BAR_ENDS = 0.13;
const BOTTOM_BAR_BEGINS = 0.86;
const LEVEL = 0.02;
const FEWEST_TABS = 3;

/** Finds by their place the bars that have no name to tell them by. */
export function placeInBars(drafts: Draft[], { width, height }: Size): void {
  const levels = new Map<number, Draft[]>();
  for (const draft of drafts) {
    if (draft.region !== 'content' || draft.isListed || draft.role === 'list') continue;
    const [, y] = centerOf(draft.bbox);
    if (draft.bbox[3] <= TOP_BAR_ENDS * height) draft.region = 'top_bar';
    else if (y >= BOTTOM_BAR_BEGINS * height && isActionable(draft))
      entryOf(levels, Math.round(y / (LEVEL * height)), () => []).push(draft);
  }
  for (const [level, own] of levels) {
    const abreast = [...own, ...(levels.get(level + 1) ?? [])];
    const reachesBothSides =
      abreast.some(({ bbox }) => bbox[0] < width / 4) &&
      abreast.some(({ bbox }) => bbox[2] > (3 * width) / 4);
    if (abreast.length < FEWEST_TABS || !reachesBothSides) continue;
    for (const draft of abreast) draft.region = 'bottom_navigation';
  }
}
