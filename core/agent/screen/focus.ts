import { PlayproofError } from '../../base/errors.ts';
import type { Keyboard } from '../../device/keyboard.ts';
import { hasOpaquePart, hasWords, isField } from '../../hierarchy/controls.ts';
import type { UiTree } from '../../hierarchy/ui-tree.ts';

/**
 * Throws where a native screen has nowhere to put typed text, which Android would drop in silence.
 * @param tree Undefined on a game, whose fields cannot be seen.
 */
export async function assertFocusedField(
  tree: UiTree | undefined,
  keyboard: Pick<Keyboard, 'isShown'>,
  signal: AbortSignal,
): Promise<void> {
  if (!tree || (!hasWords(tree) && hasOpaquePart(tree))) return;
  if (tree.nodes.some((node) => node.focused && (isField(node) || node.password))) return;
  // A custom view, such as a terminal, takes text without being a field.
  if (await keyboard.isShown(signal)) return;

  const remedy = tree.nodes.some(isField) ? 'Tap one first.' : 'This screen has none.';
  const message = `No field has the focus, so nothing was typed. ${remedy}`;
  throw new PlayproofError('action-failed', message, { details: { reason: 'no_focused_field' } });
}

export function asksForPassword(tree: UiTree | undefined): boolean {
  return tree?.nodes.some(({ password }) => password) ?? false;
}
