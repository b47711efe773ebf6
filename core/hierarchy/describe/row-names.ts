import { entryOf } from '../../base/maps.ts';
import { isField } from '../controls.ts';
import { isWordy } from './draft.ts';
import { titleAmong } from './labels.ts';
import { isWorded, type Target } from './targets.ts';
import type { View } from './views.ts';

export interface RowName {
  title: string | undefined;
  /** Its next words, where another row has the same title. */
  twin?: string;
}

/** A row goes by its own words rather than by those of a button in it. */
export function namesOfRows(views: View[], targets: Target[]): Map<View, RowName> {
  const onButtons = new Set(
    targets.filter(({ view }) => view.row !== view).flatMap(({ worded }) => worded),
  );
  const worded = new Map<View, View[]>();
  for (const view of views) {
    // A control that is all of its row has no other title.
    const isAlone = view.row === view && view.children.length === 0;
    if (view.row && !isAlone && isWorded(view) && !isField(view.node)) {
      entryOf(worded, view.row, () => []).push(view);
    }
  }

  const names = new Map<View, RowName>();
  const uses = new Map<string | undefined, number>();
  for (const [row, inRow] of worded) {
    const own = inRow.filter((view) => !onButtons.has(view));
    const title = (titleAmong(own) ?? titleAmong(inRow))?.label;
    const twin = own.map(({ node }) => node.text).find((text) => isWordy(text) && text !== title);
    names.set(row, { title, twin });
    uses.set(title, (uses.get(title) ?? 0) + 1);
  }
  for (const name of names.values()) if (uses.get(name.title) === 1) name.twin = undefined;
  return names;
}
