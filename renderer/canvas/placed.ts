import { placeNodes, type Positions } from '../../core/model/edit/placement.ts';
import { type Box, type Point, union } from '../../core/model/geometry.ts';
import { textIn } from '../../core/model/json-value.ts';
import type { Editor } from '../state/editor.ts';

export const CARD = { width: 236, height: 60 };

let last: (Pick<Editor, 'view' | 'positions'> & { placed: Positions }) | undefined;

/** Every node's place. The same object until the task or its layout changes, so it can be selected. */
export function placedOf({ view, positions }: Editor): Positions {
  if (last?.view !== view || last.positions !== positions) {
    const graph = { entry: textIn(view.written?.entry), nodes: view.nodes };
    last = { view, positions, placed: placeNodes(graph, positions) };
  }
  return last.placed;
}

export function cardBox([x, y]: Point): Box {
  return [x, y, x + CARD.width, y + CARD.height];
}

export function boundsOf(positions: Iterable<Point>): Box {
  let bounds: Box | undefined;
  for (const position of positions) {
    const card = cardBox(position);
    bounds = union(bounds ?? card, card);
  }
  return bounds ?? cardBox([0, 0]);
}
