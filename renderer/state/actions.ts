import { useEffect, useRef } from 'react';
import { create } from 'zustand';
import { onMenuAction } from '../backend/client.ts';
import type { MenuItem } from '../ui/menu.tsx';
import { matchesShortcut, takesText } from '../ui/shortcuts.ts';

/** Something the user can do from the palette, by its shortcut, or from the desktop's menu. */
export interface Action extends MenuItem {
  id: string;
  /** Its shortcut also works while the user is typing. */
  whileTyping?: boolean;
  /** A selector. Its shortcut works only while the focus is in there, or nowhere at all. */
  within?: string;
}

export const useActions = create<{ actions: ReadonlyMap<string, Action> }>(() => ({
  actions: new Map(),
}));

/** Offers an action for as long as the component is mounted. Returns it, for a button or a menu. */
export function useAction(action: Action): Action {
  const latest = useRef(action);
  useEffect(() => {
    latest.current = action;
  });

  const { id, label, icon, shortcut, disabled, whileTyping, within } = action;
  useEffect(() => {
    const offered = {
      id,
      label,
      icon,
      shortcut,
      disabled,
      whileTyping,
      within,
      run: () => latest.current.run(),
    };
    changeActions((actions) => actions.set(id, offered));
    return () => changeActions((actions) => actions.delete(id));
  }, [id, label, icon, shortcut, disabled, whileTyping, within]);
  return action;
}

/** Those of these actions that some component offers. */
export function useOffered(ids: string[]): Action[] {
  const { actions } = useActions();
  return ids.flatMap((id) => actions.get(id) ?? []);
}

export function runAction(id: string): void {
  const action = useActions.getState().actions.get(id);
  if (action && !action.disabled) action.run();
}

/** A handler nearer the focus keeps a key for itself by calling `preventDefault`. */
export function followActions(): void {
  onMenuAction(runFromMenu);
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || document.querySelector('[role=dialog], [role=menu]')) return;
    for (const { id, shortcut, whileTyping, within } of useActions.getState().actions.values()) {
      if (!shortcut || !matchesShortcut(shortcut, event)) continue;
      if (!whileTyping && takesText(event.target)) continue;
      if (within && !document.activeElement?.closest(`${within}, body:not(:focus-within)`))
        continue;
      event.preventDefault();
      runAction(id);
    }
  });
}

/** On macOS the menu also gets the Undo key from a text field, which keeps its own history. */
function runFromMenu(id: string): void {
  const step = /^edit\.(undo|redo)$/.exec(id)?.[1];
  if (step && takesText(document.activeElement)) document.execCommand(step);
  else runAction(id);
}

function changeActions(change: (actions: Map<string, Action>) => void): void {
  const actions = new Map(useActions.getState().actions);
  change(actions);
  useActions.setState({ actions });
}
