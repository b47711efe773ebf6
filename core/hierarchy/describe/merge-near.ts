import { areaOf, centerOf, distance, type Point } from '../../model/geometry.ts';
import { type Draft, isActionable, joinDetails } from './draft.ts';

/** Between centres. A finger could not choose between two controls that are nearer. */
const MERGE_PX = 30;
const STEPS = [-1, 0, 1];
const SQUARES_ACROSS = 2 ** 16;

interface Spot {
  center: Point;
  draft: Draft;
}

/** Makes one of the controls that share a spot. The words of the lesser become its detail. */
export function mergeNear(drafts: Draft[]): Draft[] {
  const spots: Spot[] = [];
  const squares = new Map<number, Spot[]>();
  for (const draft of drafts) {
    const center = centerOf(draft.bbox);
    // A list is dragged, not tapped, so it shares its centre with whatever happens to be there.
    if (draft.role === 'list') {
      spots.push({ center, draft });
      continue;
    }
    const square =
      Math.floor(center[1] / MERGE_PX) * SQUARES_ACROSS + Math.floor(center[0] / MERGE_PX);
    const near = spotNear(center, square, squares);
    if (near) {
      near.draft = merged(near.draft, draft);
    } else {
      const spot = { center, draft };
      spots.push(spot);
      squares.set(square, squares.get(square)?.concat(spot) ?? [spot]);
    }
  }
  return spots.map(({ draft }) => draft);
}

function spotNear(center: Point, square: number, squares: Map<number, Spot[]>): Spot | undefined {
  for (const down of STEPS) {
    for (const across of STEPS) {
      const spots = squares.get(square + down * SQUARES_ACROSS + across);
      const near = spots?.find((spot) => distance(spot.center, center) <= MERGE_PX);
      if (near) return near;
    }
  }
  return undefined;
}

function merged(first: Draft, second: Draft): Draft {
  const [main, lesser] = outranks(second, first) ? [second, first] : [first, second];
  const named = hasWords(main) || !hasWords(lesser) ? main : lesser;
  const spare = hasWords(lesser) ? lesser.label : undefined;
  return {
    ...main,
    label: named.label,
    label_source: named.label_source,
    actions: [...new Set([...main.actions, ...lesser.actions])],
    detail: joinDetails(named.label, [main.detail, spare, lesser.detail]),
  };
}

function hasWords({ label_source }: Draft): boolean {
  return label_source !== 'none' && label_source !== 'resource_name';
}

/** Of two that take taps, the smaller lies on top and gets them. */
function outranks(a: Draft, b: Draft): boolean {
  const lead = rankOf(a) - rankOf(b);
  return lead > 0 || (lead === 0 && a.role !== 'text' && areaOf(a.bbox) < areaOf(b.bbox));
}

function rankOf(draft: Draft): number {
  if (!isActionable(draft)) return 0;
  if (draft.role === 'text') return 1;
  if (draft.role === 'field' || draft.checked !== undefined) return 4;
  return draft.inferred ? 2 : 3;
}
