import { valueAt } from '../../../core/model/json-value.ts';
import { useEditor } from '../../state/editor.ts';
import { askMirror, type MirrorAnswer, type MirrorRequest } from '../../state/mirror-request.ts';
import { attempt } from '../../ui/attempt.ts';
import { type Change, type Slot, writeAll } from '../slot.ts';

/** Asks for a box or a point, and makes the changes that follow from it. */
export function takeFromMirror(
  { path, edit }: Slot,
  { wants, prompt }: Omit<MirrorRequest, 'answer'>,
  changesFor: (answer: MirrorAnswer) => Change[] | Promise<Change[]>,
): void {
  const task = useEditor.getState().name;
  const take = async (): Promise<void> => {
    const answer = await askMirror(wants, prompt);
    if (!answer) return;
    const changes = await changesFor(answer);
    if (edit) return writeAll(changes, undefined, edit);
    // Meanwhile the user may have opened another task, or removed the node, watchdog or popup.
    const { name, view } = useEditor.getState();
    if (name === task && valueAt(view.written, path.slice(0, 2))) writeAll(changes);
  };
  attempt(take());
}
