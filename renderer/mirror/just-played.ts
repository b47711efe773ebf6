import { sameJson } from '../../core/model/json-value.ts';
import { type Editor, focusedAnchorOf, useEditor } from '../state/editor.ts';

let played: Editor | undefined;

/** Call it on adding a step whose input goes to the phone too, and may take its anchor away. */
export function notePlayed(): void {
  played = useEditor.getState();
}

/** Whether the anchor on show is that step's, not selected again or changed since. */
export function wasJustPlayed(editor: Editor): boolean {
  return (
    editor.selection === played?.selection &&
    sameJson(focusedAnchorOf(editor).recognition, focusedAnchorOf(played).recognition)
  );
}
