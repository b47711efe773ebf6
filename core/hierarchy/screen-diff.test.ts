import { expect, it } from 'vitest';
import { button, dumpOf, listOf, SCREEN, view } from '../../testing/ui-dumps.ts';
import { describeTree } from './describe/describe-tree.ts';
import { diffScreens } from './screen-diff.ts';
import { selectControl } from './select-control.ts';
import { parseUiTree } from './ui-tree.ts';

const described = (xml) => describeTree(parseUiTree(xml), SCREEN);
const page = (title, ...views) =>
  described(dumpOf([view('TextView', [40, 90, 600, 180], { text: title, id: 'title' }), ...views]));

const LIST = page('Lamps', listOf(['Hall', 'Desk', 'Porch']));
const DIALOG = described(
  view(
    'FrameLayout',
    [100, 900, 980, 1400],
    {},
    view('TextView', [140, 940, 900, 1040], { text: 'Sure?' }),
    button('OK', [600, 1200, 900, 1350]),
  ),
);

it.each([
  ['no_visual_change', LIST, LIST, {}],
  ['navigation', LIST, page('Account', button('Sign in', [100, 900, 900, 1000])), {}],
  ['dialog_appeared', LIST, DIALOG, {}],
  ['dialog_dismissed', DIALOG, LIST, {}],
  ['scrolled', LIST, page('Lamps', listOf(['Desk', 'Porch', 'Attic'])), { dragged: true }],
  ['selection_changed', LIST, page('Lamps', listOf(['Hall', 'Desk', 'Porch'], { isOn: true })), {}],
  ['content_changed', LIST, page('Lamps', listOf(['Desk', 'Porch'])), {}],
])('tells %s', (kind, before, after, circumstances) => {
  expect(diffScreens(before, after, circumstances).kind).toBe(kind);
});

it('does not credit an action with the tick of a clock', () => {
  const at = (text) => page('Lamps', view('TextView', [40, 900, 400, 1000], { text }));
  expect(diffScreens(at('12:59'), at('13:00'), { pictureChanged: false }).kind).toBe(
    'no_visual_change',
  );
  expect(diffScreens(at('12:59'), at('13:00'), { pictureChanged: true }).changed).toEqual([
    '12:59 → 13:00',
  ]);
});

it('selects one control or none: never the first of several, nor a longer label', () => {
  expect(selectControl(LIST, { text: 'remove', row: 'Desk' }).semantic_key).toBe('desk/remove');
  expect(() => selectControl(LIST, { id: 'remove' })).toThrow('fits 3 controls');
  const account = page('Account', button('Delete account', [100, 900, 900, 1000]));
  expect(() => selectControl(account, { text: 'Delete' })).toThrow('is not on this screen');
});
