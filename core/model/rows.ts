import { type Box, sizeOf } from './geometry.ts';
import { inOrder } from './instances.ts';
import { showValue } from './json-value.ts';
import { scoreQuery } from './query-score.ts';
import { missed, type Sighting, sighted } from './sighting.ts';
import type { LeafOf } from './task/recognition.ts';
import type { Label } from './text-sighting.ts';

interface Control {
  bbox: Box;
  enabled: boolean;
}

/** One entry of a list. Its box is its title's, which is where no button of the row is. */
export interface Row extends Control {
  /** The title first. */
  texts: string[];
  menu?: Control;
}

/** The row that answers a query best, or its menu button. Among equals, the first. */
export function sightRow(channel: string, query: LeafOf<'row'>, rows: Row[]): Sighting {
  const wanted = `no row matches ${showValue(query.expected)}`;
  const [best] = rows
    .map((row) => ({ ...row, score: scoreQuery(query.expected, row.texts) }))
    .sort((a, b) => b.score - a.score);
  if (!best) return missed(`${wanted}: the screen has no list`);

  const text = best.texts.join(' · ');
  const shown = showValue(text);
  if (best.score === 0)
    return missed(`${wanted}: none of ${rows.length} is close. The first is ${shown}`);
  if (best.score < query.threshold) {
    const verdict = `scores ${best.score.toFixed(2)}, needs ${query.threshold}`;
    return missed(`${wanted}: the best, ${shown}, ${verdict}`, best);
  }

  const target = query.menu ? best.menu : best;
  if (!target) return missed(`the row ${shown} has no menu button that Android knows of`, best);
  if (!target.enabled) {
    return missed(
      `${query.menu ? 'the menu of ' : ''}the row ${shown} is there, but disabled`,
      best,
    );
  }
  return sighted(channel, [{ bbox: target.bbox, text, score: best.score }]);
}

/** In a line's heights: a subtitle is nearer to its title than this, and the next row is further. */
const GAP_BENEATH = 0.5;
/** The same for two parts of one title, and the next column. */
const GAP_BESIDE = 1;

/** Joins lines that OCR read into rows. Each cell of a grid, and each tab beside a list, is one. */
export function rowsOfLines(lines: Label[]): Row[] {
  const blocks = blocksOf(lines);
  const rows = blocks.flatMap((block): Row[] => {
    const title = block.find(hasLetters);
    if (!title) return [];
    const others = block.filter((line) => line !== title).map(({ text }) => text);
    return [{ bbox: title.bbox, texts: [title.text, ...others], enabled: true }];
  });
  // A price or a rank stands far from its title, but level with it.
  for (const { text, bbox } of blocks.filter((block) => !block.some(hasLetters)).flat()) {
    const [nearest] = rows
      .filter((row) => gapsBetween(row.bbox, bbox).down < GAP_BENEATH)
      .sort((a, b) => gapsBetween(a.bbox, bbox).across - gapsBetween(b.bbox, bbox).across);
    nearest?.texts.push(text);
  }
  return rows;
}

/** Lines that stand close together, from the top. */
function blocksOf(lines: Label[]): Label[][] {
  const blocks: Label[][] = [];
  for (const line of inOrder(lines, 'vertical')) {
    const isNear = ({ bbox }: Label): boolean => {
      const { across, down } = gapsBetween(bbox, line.bbox);
      return across < GAP_BESIDE && down < GAP_BENEATH;
    };
    const block = blocks.findLast((each) => each.some(isNear));
    if (block) block.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

/** In heights of the second box. Below zero where they overlap. */
function gapsBetween(a: Box, b: Box): { across: number; down: number } {
  const { height } = sizeOf(b);
  return {
    across: Math.max(a[0] - b[2], b[0] - a[2]) / height,
    down: Math.max(a[1] - b[3], b[1] - a[3]) / height,
  };
}

function hasLetters({ text }: Label): boolean {
  return /\p{L}/u.test(text);
}
