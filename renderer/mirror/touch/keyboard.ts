import type { KeyboardEvent } from 'react';
import { isTyped } from '../../ui/shortcuts.ts';
import { send } from './hand.ts';
import { KEYCODE } from './keycodes.ts';

const KEYS = new Map<string, number>([
  ['Escape', KEYCODE.back],
  ['Enter', KEYCODE.enter],
  ['Backspace', KEYCODE.backspace],
  ['Delete', KEYCODE.delete],
  ['ArrowUp', KEYCODE.up],
  ['ArrowDown', KEYCODE.down],
  ['ArrowLeft', KEYCODE.left],
  ['ArrowRight', KEYCODE.right],
]);

/** Passes a key on to the phone. Tab and shortcuts stay with the workbench. */
export function typeKey(event: KeyboardEvent): void {
  if (event.nativeEvent.isComposing || !isTyped(event.nativeEvent)) return;
  const keycode = KEYS.get(event.key);
  if (keycode !== undefined) send({ kind: 'key', keycode });
  else if (Array.from(event.key).length === 1) send({ kind: 'text', text: event.key });
  else return;
  event.preventDefault();
}

/** Sends what a paste or an input method has left in an editable element. */
export function typeContentOf(element: HTMLElement): void {
  const text = element.textContent;
  element.replaceChildren();
  if (text) send({ kind: 'text', text });
}
