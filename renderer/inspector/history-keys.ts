import { redo, undo } from '../state/editing.ts';
import { matchesShortcut } from '../ui/shortcuts.ts';

/** For controls that would otherwise keep an undo history of their own. */
export function historyStepFor(event: KeyboardEvent): (() => void) | undefined {
  if (matchesShortcut('Mod+Z', event)) return undo;
  return matchesShortcut('Mod+Shift+Z', event) ? redo : undefined;
}
