import type { Point } from '../geometry.ts';
import { branchesOf, onwardOf } from '../task/task.ts';
import type { Graph } from '../task/step-labels.ts';

/** The top left corner of each node on the canvas. */
export type Positions = ReadonlyMap<string, Point>;

const CELL = { width: 280, height: 100 };

/**
 * Gives a place to each node that has none: a first successor below its node, and other branches
 * to the right. It takes linear time and follows the step numbers, which a general graph layout
 * would do neither of.
 */
export function placeNodes({ entry, nodes }: Graph, fixed: Positions = new Map()): Positions {
  const positions = new Map([...fixed].filter(([name]) => nodes.has(name)));
  const grid = new Grid(positions.values());
  const visited = new Set<string>();

  const placeLine = (first: string, near: Point): void => {
    let at = near;
    for (
      let name: string | undefined = first;
      name !== undefined;
      name = onwardOf(nodes.get(name))
    ) {
      if (visited.has(name) || !nodes.has(name)) return;
      visited.add(name);
      const position = positions.get(name) ?? grid.takeFreeCell(at);
      positions.set(name, position);
      at = [position[0], position[1] + CELL.height];
    }
  };

  // The set's iterator also visits what is added meanwhile.
  const waiting = visited.values();
  let branched = 0;
  let strays = 0;
  for (const root of [entry, ...nodes.keys()]) {
    if (visited.has(root)) continue;
    // A node that only a finding leads to belongs beside the one that it returns to.
    const returnsTo = positions.get(onwardOf(nodes.get(root)) ?? '');
    if (root === entry) placeLine(root, [0, 0]);
    else if (returnsTo)
      placeLine(root, [returnsTo[0] + CELL.width, Math.max(0, returnsTo[1] - CELL.height)]);
    else placeLine(root, [CELL.width, strays++ * CELL.height]);
    for (; branched < visited.size; branched++) {
      const parent = waiting.next().value ?? '';
      const [x, y] = positions.get(parent) ?? [0, 0];
      for (const branch of branchesOf(nodes.get(parent) ?? { next: [] })) {
        placeLine(branch, [x + CELL.width, y + CELL.height]);
      }
    }
  }
  return positions;
}

class Grid {
  /** For each taken cell, a column to its right that may be free. */
  readonly #taken = new Map<string, number>();

  constructor(positions: Iterable<Point>) {
    for (const position of positions) {
      const [column, row] = cellOf(position);
      this.#taken.set(`${column},${row}`, column + 1);
    }
  }

  takeFreeCell(near: Point): Point {
    const [first, row] = cellOf(near);
    let column = first;
    for (let next; (next = this.#taken.get(`${column},${row}`)) !== undefined;) column = next;
    this.#taken.set(`${column},${row}`, column + 1).set(`${first},${row}`, column + 1);
    return [near[0] + (column - first) * CELL.width, near[1]];
  }
}

function cellOf([x, y]: Point): Point {
  return [Math.round(x / CELL.width), Math.round(y / CELL.height)];
}
