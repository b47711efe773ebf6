import { expect, it, vi } from 'vitest';

vi.stubGlobal('navigator', { userAgent: 'Windows' });
const { matchesShortcut } = await import('./shortcuts.ts');

const NONE_HELD = { ctrlKey: false, metaKey: false, shiftKey: false, altKey: false };

it.each([
  ['Mod+S', 's', 'KeyS', 'ctrlKey', true],
  ['Mod+S', 'ы', 'KeyS', 'ctrlKey', true],
  ['Mod+Shift+Z', 'y', 'KeyY', 'ctrlKey', true],
  ['Alt+1', '¡', 'Digit1', 'altKey', true],
  ['Alt+1', '&', 'Digit1', 'altKey', true],
  ['Alt+N', 'Dead', 'KeyN', 'altKey', true],
  ['Mod+Z', 'z', 'KeyY', 'ctrlKey', true],
  ['Mod+Z', 'y', 'KeyZ', 'ctrlKey', false],
  ['Mod+Z', ';', 'KeyZ', 'ctrlKey', false],
  ['Mod+S', 's', 'KeyS', 'altKey', false],
])('%s, where %s is typed on %s with %s: %s', (shortcut, key, code, held, expected) => {
  expect(matchesShortcut(shortcut, { ...NONE_HELD, key, code, [held]: true })).toBe(expected);
});
