/** A screen as a small square of RGBA, whatever its size and shape. */
export type Sketch = Uint8Array;

export const SKETCH_SIDE = 72;

const CELL_SIDE = 6;
const CELLS_A_SIDE = SKETCH_SIDE / CELL_SIDE;
/** Two cells agree within this many levels, plus a share of their detail. */
const NOISE_LEVELS = 4;
const DETAIL_SLACK = 0.35;
/** An empty cell says little: many screens share a background. */
const LEAST_WEIGHT = 1;
const MOST_WEIGHT = 20;
/** Examples that have less than this in common are different looks of a scene, not one look. */
const LEAST_STEADY_SHARE = 0.6;

/** The byte offsets of each cell's pixels. */
const CELLS = Array.from({ length: CELLS_A_SIDE ** 2 }, (_, cell) => {
  const [left, top] = [
    (cell % CELLS_A_SIDE) * CELL_SIDE,
    Math.floor(cell / CELLS_A_SIDE) * CELL_SIDE,
  ];
  return Array.from({ length: CELL_SIDE ** 2 }, (__, pixel) => {
    const [x, y] = [left + (pixel % CELL_SIDE), top + Math.floor(pixel / CELL_SIDE)];
    return (y * SKETCH_SIDE + x) * 4;
  });
});

interface CellVerdict {
  agrees: boolean;
  weight: number;
}

/**
 * How much of a screen, from 0 to 1, agrees with the nearest example of a scene. Where two examples
 * are mostly alike, the parts in which they differ are taken to be variable, and do not count.
 */
export function likeness(screen: Sketch, examples: Sketch[]): number {
  const shares = examples.map((example) => {
    const variable = variableCells(example, examples);
    return agreeingShare(compare(screen, example).filter((_, cell) => !variable.has(cell)));
  });
  return Math.max(0, ...shares);
}

const knownVariable = new WeakMap<Sketch, { among: Sketch[]; cells: Set<number> }>();

function variableCells(example: Sketch, examples: Sketch[]): Set<number> {
  const known = knownVariable.get(example);
  const isCurrent =
    known?.among.length === examples.length && known.among.every((each) => examples.includes(each));
  if (known && isCurrent) return known.cells;

  const comparisons = examples.map((other) => compare(example, other));
  comparisons.sort((a, b) => agreeingShare(b) - agreeingShare(a));
  let [steady = []] = comparisons;
  for (const verdicts of comparisons) {
    const fewer = steady.map(({ agrees, weight }, cell) => ({
      weight,
      agrees: agrees && verdicts[cell]?.agrees === true,
    }));
    if (agreeingShare(fewer) >= LEAST_STEADY_SHARE) steady = fewer;
  }
  const cells = new Set(steady.flatMap(({ agrees }, cell) => (agrees ? [] : cell)));
  knownVariable.set(example, { among: examples, cells });
  return cells;
}

function agreeingShare(verdicts: CellVerdict[]): number {
  const weightOf = (cells: CellVerdict[]): number =>
    cells.reduce((sum, { weight }) => sum + weight, 0);
  return weightOf(verdicts.filter(({ agrees }) => agrees)) / weightOf(verdicts);
}

function compare(a: Sketch, b: Sketch): CellVerdict[] {
  return CELLS.map((cell) => {
    const detail = Math.max(detailOf(a, cell), detailOf(b, cell));
    let difference = 0;
    for (const at of cell) {
      for (let channel = at; channel < at + 3; channel++) {
        difference += Math.abs((a[channel] ?? 0) - (b[channel] ?? 0));
      }
    }
    return {
      agrees: difference / (3 * cell.length) <= NOISE_LEVELS + DETAIL_SLACK * detail,
      weight: Math.min(MOST_WEIGHT, LEAST_WEIGHT + detail),
    };
  });
}

/** The deviation of green, which is most of brightness. */
function detailOf(sketch: Sketch, cell: number[]): number {
  let [sum, squares] = [0, 0];
  for (const at of cell) {
    const level = sketch[at + 1] ?? 0;
    sum += level;
    squares += level * level;
  }
  return Math.sqrt(Math.max(0, squares / cell.length - (sum / cell.length) ** 2));
}
