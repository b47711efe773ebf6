import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import { centerOf, type Size } from '../../model/geometry.ts';
import { type Draft, isActionable } from './draft.ts';
import { identify } from './identity.ts';
import { mergeNear } from './merge-near.ts';
import { semanticKeys } from './semantic-keys.ts';

type Told = 'package' | 'source' | 'title' | 'dialog' | 'landmarks' | 'notes';

export interface ScreenParts extends Pick<DescribedScreen, Told> {
  drafts: Draft[];
  size: Size;
}

/** Centres this near in height, as a share of the screen's short side, are on one line. */
const SAME_LINE = 0.02;

/** What is done alike to the controls of a hierarchy and to those found in pixels. */
export function assembleScreen({ drafts, size, ...told }: ScreenParts): DescribedScreen {
  const ordered = inReadingOrder(mergeNear(drafts), size);
  const keys = semanticKeys(ordered);
  const controls = ordered.map(({ isListed: _isListed, twin: _twin, ...draft }, at): Control => ({
    index: at + 1,
    semantic_key: keys[at] ?? '',
    ...draft,
  }));
  const actionable = controls.filter(isActionable);
  return {
    ...told,
    ...identify(told, told.title),
    size: [size.width, size.height],
    controls,
    coverage: {
      actionable: actionable.length,
      named: actionable.filter(({ label }) => label !== '').length,
    },
  };
}

function inReadingOrder(drafts: Draft[], { width, height }: Size): Draft[] {
  const placed = drafts.map((draft) => ({
    draft,
    // A list comes before its entries.
    y: draft.role === 'list' ? draft.bbox[1] : centerOf(draft.bbox)[1],
  }));
  let line = -Infinity;
  for (const each of placed.sort((a, b) => a.y - b.y)) {
    if (each.y - line > SAME_LINE * Math.min(width, height)) line = each.y;
    each.y = line;
  }
  return placed
    .sort((a, b) => a.y - b.y || a.draft.bbox[0] - b.draft.bbox[0])
    .map(({ draft }) => draft);
}
