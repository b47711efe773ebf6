// A shortcut is written like "Mod+Shift+Z", where Mod is Command on a Mac and Ctrl elsewhere.

const IS_MAC = navigator.userAgent.includes('Mac');

export function formatShortcut(shortcut: string): string {
  return shortcut.replace('Mod', IS_MAC ? '⌘' : 'Ctrl');
}

export function matchesShortcut(shortcut: string, event: KeyboardEvent): boolean {
  // Redo, as Windows has it.
  if (shortcut === 'Mod+Shift+Z' && matchesShortcut('Mod+Y', event)) return true;
  const parts = shortcut.split('+');
  return (
    parts.at(-1)?.toLowerCase() === keyOf(event).toLowerCase() &&
    parts.includes('Mod') === (IS_MAC ? event.metaKey : event.ctrlKey) &&
    parts.includes('Shift') === event.shiftKey &&
    parts.includes('Alt') === event.altKey
  );
}

/** A Mac's Option key and many layouts type something else, and then the key's place counts. */
function keyOf({ key, code }: KeyboardEvent): string {
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  const isForeign = key === 'Dead' || /^\P{ASCII}$/u.test(key);
  if (letter && isForeign) return letter;
  return digit ?? key;
}

/** Whether the modifiers that are held, if any, only choose a character: AltGr, or a Mac's Option. */
export function isTyped(event: KeyboardEvent): boolean {
  if (event.getModifierState('AltGraph')) return true;
  return !event.ctrlKey && !event.metaKey && (IS_MAC || !event.altKey);
}

/** Whether keys pressed there are text for the element itself. */
export function takesText(target: EventTarget | null): boolean {
  const typing =
    'input:not([type=checkbox], [type=radio], [type=range]), textarea, select, .monaco-editor';
  return target instanceof Element && target.closest(typing) !== null;
}
