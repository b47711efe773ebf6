import { describeTree } from '../core/hierarchy/describe/describe-tree.ts';
import { diffScreens } from '../core/hierarchy/screen-diff.ts';
import { parseUiTree } from '../core/hierarchy/ui-tree.ts';
import { button, dumpOf, listOf, SCREEN, view } from '../testing/ui-dumps.ts';
import { judge, median } from './support/figures.ts';

// How reading two dumps, describing them and diffing them grows with their size.

const [FEW, MANY] = [2000, 20_000];
const ROUNDS = 15;
const TARGET = 12;

/** Each shape is hard in another way. `version` changes what the second dump says. */
const SHAPES: Record<string, (nodes: number, version: number) => string> = {
  'a long list': (nodes, version) =>
    listOf(
      times(nodes / 4, (at) => `Row ${at + version}`),
      { isOn: version === 1 },
    ),
  'buttons with one label': (nodes, version) =>
    times(nodes, (at) => button('Go', cell(at + version))).join(''),
  'buttons in one place': (nodes, version) =>
    times(nodes, (at) => button(`Go ${at + version}`, cell(0))).join(''),
  'nesting 100 deep': (nodes, version) =>
    times(nodes / 100, (at) => nested(cell(at), 99, `Go ${at + version}`)).join(''),
};

function times<Item>(count: number, make: (at: number) => Item): Item[] {
  return Array.from({ length: count }, (_, at) => make(at));
}

function cell(at: number): number[] {
  const [x, y] = [(at % 10) * 100, 300 + Math.floor(at / 10) * 100];
  return [x, y, x + 90, y + 90];
}

function nested(box: number[], depth: number, text: string): string {
  if (depth === 0) return button(text, box);
  return view('FrameLayout', box, { clickable: true }, nested(box, depth - 1, text));
}

/** The screen is tall enough for every node to be on it. */
function workOf(shape: (typeof SHAPES)[string], nodes: number): () => void {
  const size = { ...SCREEN, height: 40 * nodes };
  const dumps = [0, 1].map((version) => dumpOf([shape(nodes, version)], size));
  return () => {
    const [before, after] = dumps.map((xml) => describeTree(parseUiTree(xml), size));
    if (!before?.controls.length || !after) throw new Error('Nothing was described.');
    diffScreens(before, after);
  };
}

function msOf(work: () => void, repeats: number): number {
  const startedAt = performance.now();
  times(repeats, work);
  return (performance.now() - startedAt) / repeats;
}

for (const [name, shape] of Object.entries(SHAPES)) {
  const [small, large] = [workOf(shape, FEW), workOf(shape, MANY)];
  // Both sizes do as many nodes in a round, so each pays for its own garbage.
  const rounds = times(ROUNDS, () => ({ few: msOf(small, MANY / FEW), many: msOf(large, 1) }));
  const few = median(rounds.map((round) => round.few));
  const many = median(rounds.map((round) => round.many));
  const figures = `${few.toFixed(1)} ms for ${FEW} nodes, ${many.toFixed(0)} ms for ${MANY}`;
  judge(
    `${name}: ${figures}, ${(many / few).toFixed(1)}×; target ${TARGET}×`,
    many <= TARGET * few,
  );
}
