import { entryOf } from '../../../base/maps.ts';
import type { MapEdge, MapScreen, ScreenMap } from '../../../model/screen-map.ts';

/**
 * A map as a tree, each screen under the one that it was first reached from. Drawing every other
 * edge as a line would bury it, so those are listed at the screen that they leave.
 */
export interface Branch {
  /** Neither is set for having left the app. */
  screen?: MapScreen;
  finding?: number;
  /** From its parent, and back to it. */
  onward: MapEdge[];
  back: MapEdge[];
  /** By the number of the screen that they lead to. */
  elsewhere: Map<number, MapEdge[]>;
  children: Branch[];
}

function branch(subject: Pick<Branch, 'screen' | 'finding'>): Branch {
  return { ...subject, onward: [], back: [], elsewhere: new Map(), children: [] };
}

/** The roots: the first screen, any that a restart began on, and crashes on starting. */
export function treeOf({ screens, edges }: ScreenMap): Branch[] {
  const byNumber = new Map(screens.map((screen) => [screen.number, branch({ screen })]));
  const parents = new Map<Branch, Branch>();
  const ends = new Map<string, Branch>();
  const start = branch({});

  for (const edge of edges) {
    const from = edge.from === 0 ? start : byNumber.get(edge.from);
    const to =
      edge.to === undefined
        ? entryOf(ends, `${edge.from} ${edge.finding}`, () => branch({ finding: edge.finding }))
        : byNumber.get(edge.to);
    if (!from || !to) continue;
    // Only a later screen can be a child, which keeps circles out.
    if (!parents.has(to) && (edge.to ?? Infinity) > edge.from) {
      parents.set(to, from);
      from.children.push(to);
    }
    if (parents.get(to) === from) to.onward.push(edge);
    else if (parents.get(from) === to) from.back.push(edge);
    else entryOf(from.elsewhere, edge.to ?? 0, () => []).push(edge);
  }
  return [...[...byNumber.values()].filter((each) => !parents.has(each)), ...start.children];
}
