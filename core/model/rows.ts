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

/** Of a line's height: a subtitle is nearer to its title than this, and the next row is further. */
const GAP_WITHIN_ROW = 0.5;

/** Joins lines that OCR read into rows: those side by side, and those close beneath each other. */
export function rowsOfLines(lines: Label[]): Row[] {
  const groups: { lines: Label[]; bottom: number }[] = [];
  for (const line of inOrder(lines, 'vertical')) {
    const [, top, , bottom] = line.bbox;
    const group = groups.at(-1);
    if (group && top - group.bottom < GAP_WITHIN_ROW * sizeOf(line.bbox).height) {
      group.lines.push(line);
      group.bottom = Math.max(group.bottom, bottom);
    } else {
      groups.push({ lines: [line], bottom });
    }
  }
  return groups.flatMap(({ lines: members }) => {
    // A price or a rank may stand before the title.
    const title = members.find(({ text }) => /\p{L}/u.test(text));
    if (!title) return [];
    const others = members.filter((line) => line !== title).map(({ text }) => text);
    return { bbox: title.bbox, texts: [title.text, ...others], enabled: true };
  });
}
