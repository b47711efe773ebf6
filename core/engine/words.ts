import { entryOf } from '../base/maps.ts';
import { hasOpaquePart, hasWords, sightControl } from '../hierarchy/controls.ts';
import { rowsOf } from '../hierarchy/list-rows.ts';
import type { UiTree } from '../hierarchy/ui-tree.ts';
import { rowsOfLines, sightRow } from '../model/rows.ts';
import type { Sighting } from '../model/sighting.ts';
import type { LeafOf } from '../model/task/recognition.ts';
import type { Label } from '../model/text-sighting.ts';
import { withinPatternLimit } from '../vision/pattern-limit.ts';

// `text` and `row`: among Android's controls where the screen has any, and else by OCR.

/** The same object each time, because the recogniser remembers where each one last hit. */
const ocrLeaves = new WeakMap<LeafOf<'text'>, LeafOf<'ocr'>>();

export async function sightWords(
  leaf: LeafOf<'text'>,
  tree: UiTree | undefined,
  read: (leaf: LeafOf<'ocr'>) => Promise<Sighting>,
): Promise<Sighting> {
  if (tree && hasWords(tree)) {
    const among = (query: LeafOf<'text'>): Sighting =>
      withinPatternLimit(query, () => sightControl(query, tree));
    // OCR would find a control that is disabled, and not know it.
    if (!hasOpaquePart(tree) || among({ ...leaf, enabled: false }).hit) return among(leaf);
  }
  const { expected, threshold, match } = leaf;
  return read(
    entryOf(ocrLeaves, leaf, (): LeafOf<'ocr'> => ({ type: 'ocr', expected, threshold, match })),
  );
}

export async function sightListRow(
  leaf: LeafOf<'row'>,
  tree: UiTree | undefined,
  readAll: () => Promise<Label[]>,
): Promise<Sighting> {
  if (tree && hasWords(tree)) {
    const rows = rowsOf(tree);
    if (rows.length > 0 || !hasOpaquePart(tree)) return sightRow('ui_text', leaf, rows);
  }
  return sightRow('ocr', leaf, rowsOfLines(await readAll()));
}
