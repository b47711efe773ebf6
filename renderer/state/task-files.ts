import { toast } from 'sonner';
import type { TextEdit } from '../../core/model/edit/json-edit.ts';
import { mergeEdits } from '../../core/model/edit/merge-edits.ts';
import { sameJson } from '../../core/model/json-value.ts';
import { isError } from '../../core/model/problem.ts';
import { Turns } from '../../core/model/turns.ts';
import { call } from '../backend/client.ts';
import { attempt } from '../ui/attempt.ts';
import { messages } from '../ui/messages.ts';
import { editText, update } from './editing.ts';
import { type Editor, isDirty, isRecipe, NO_TASK, type OnDisk, useEditor } from './editor.ts';
import { showTask, useLayout } from './layout.ts';

const text = messages({
  restored: ['Your unsaved changes to this task are back.', '已恢复此任务未保存的修改。'],
  merged: [
    'The file changed on disk. Its changes were merged with yours.',
    '文件已在磁盘上更改，已与你的修改合并。',
  ],
  invalid: [
    'Not saved: mend the errors first. Your changes are kept.',
    '未保存：请先修正错误。你的修改已保留。',
  ],
});

const SETTLE_MS = 250;

/** The text of the open task's draft, where this page has written or restored one. */
let storedDraft: string | null = null;

/** Undo outlives a visit to another task, as long as the text is as it was left. */
const histories = new Map<string, Pick<Editor, 'text' | 'past' | 'future'>>();

/** Opening, saving and reloading each read the store after a wait, so they take turns. */
const turns = new Turns();

/** Unsaved changes to the task that was open stay in its draft. */
export function openTask(name: string, { isUnasked = false } = {}): Promise<void> {
  return turns.take(async () => {
    const {
      file,
      text: onDisk,
      version,
      fragments,
      problems,
      layout,
      draft,
    } = await call('task.read', { name });
    await storeDraft();
    storedDraft = draft?.text ?? null;
    const left = useEditor.getState();
    if (left.name !== null)
      histories.set(left.name, { text: left.text, past: left.past, future: left.future });
    const history = histories.get(name);
    update({
      ...NO_TASK,
      ...(history?.text === (draft?.text ?? onDisk) && history),
      name,
      file,
      fragments: [...fragments],
      fileProblems: problems,
      text: draft?.text ?? onDisk,
      saved: { text: draft?.base_text ?? onDisk, version },
      positions: new Map(layout.map(([node, x, y]) => [node, [x, y]])),
    });
    takeOutsideChange({ text: onDisk, version });
    if (isDirty(useEditor.getState())) toast(text.restored);

    // The user may have turned to a report while the page was still opening its first task.
    if (isUnasked && useLayout.getState().centre !== 'canvas') return;
    if (useEditor.getState().view.written) showTask();
    else useLayout.setState({ centre: 'json' });
  });
}

/** Call it before the open task is renamed or deleted. */
export function closeTask(): Promise<void> {
  return turns.take(async () => {
    await storeDraft();
    update(NO_TASK);
  });
}

/** Resolves to whether the file now holds the text. */
export function saveTask(): Promise<boolean> {
  return turns.take(async () => {
    for (;;) {
      const editor = useEditor.getState();
      if (editor.name === null || editor.conflict) return false;
      if (editor.view.problems.some(isError)) {
        useLayout.setState({ bottom: 'problems' });
        toast.error(text.invalid);
        return false;
      }
      if (!isDirty(editor)) return true;

      const reply = await call('task.save', {
        name: editor.name,
        text: editor.text,
        base_version: editor.saved.version,
      });
      if (reply.saved) {
        update({ saved: { text: editor.text, version: reply.version } });
        return true;
      }
      takeOutsideChange(reply);
    }
  });
}

/** Brings in what has changed on disk. A task that has vanished stays open only if it has changes. */
export function reloadTask(existing: string[]): Promise<void> {
  return turns.take(async () => {
    const editor = useEditor.getState();
    if (editor.name === null) return;
    if (!existing.includes(editor.name)) {
      if (!isDirty(editor)) update(NO_TASK);
      return;
    }
    takeOutsideChange(await call('task.read', { name: editor.name }));
    await inspect();
  });
}

/** For a command that rewrites task files. It gives the same change as an edit, for unsaved text. */
export function rewriteFiles(command: () => Promise<TextEdit>): Promise<void> {
  return turns.take(async () => {
    const change = await command();
    const { name, text: mine, saved } = useEditor.getState();
    if (name === null || isRecipe(useEditor.getState())) return;
    const [changed, base] = [change(mine), change(saved.text)];
    if (changed === mine && base === saved.text) return;
    update({ text: changed, saved: { ...saved, text: base }, past: [], future: [] });
  });
}

/** For a command that changes the open task's file at the user's wish. The change can be undone. */
export function changeOnDisk(command: () => Promise<unknown>): Promise<void> {
  return turns.take(async () => {
    await command();
    const { name } = useEditor.getState();
    if (name === null) return;
    takeOutsideChange(await call('task.read', { name }), 'theirs');
    await inspect();
  });
}

export function resolveConflict(winner: 'mine' | 'theirs'): void {
  const { conflict } = useEditor.getState();
  if (conflict) takeOutsideChange(conflict, winner);
}

function takeOutsideChange({ text: theirs, version }: OnDisk, winner?: 'mine' | 'theirs'): void {
  const editor = useEditor.getState();
  const merge = mergeEdits(
    { base: editor.saved.text, mine: editor.text, theirs },
    winner ?? 'mine',
  );
  if (merge.conflicts.length > 0 && !winner) {
    return update({ conflict: { text: theirs, version, paths: merge.conflicts } });
  }
  if (merge.text !== editor.text) {
    // Older steps would undo the outside change too, unseen. Only the user's own choice can go back.
    update({ past: [], future: [] });
    if (winner) editText(() => merge.text);
    else update({ text: merge.text });
  }
  update({ saved: { text: theirs, version }, conflict: null });
  if (!winner && merge.text !== theirs && merge.text !== editor.text) toast(text.merged);
}

/** Asks for what only the disk can tell: the fragments, and the state of the templates. */
async function inspect(): Promise<void> {
  const { name, text: asked } = useEditor.getState();
  if (name === null) return;
  const { fragments, problems: fileProblems } = await call('task.inspect', { name, text: asked });
  const now = useEditor.getState();
  if (now.name !== name || now.text !== asked) return;
  if (!sameJson([fragments, fileProblems], [now.fragments, now.fileProblems]))
    update({ fragments, fileProblems });
}

async function storeDraft(): Promise<void> {
  const editor = useEditor.getState();
  if (editor.name === null) return;
  const draft = isDirty(editor) ? { text: editor.text, base_text: editor.saved.text } : null;
  // A draft that this page did not write is another tab's.
  if (!draft && storedDraft === null) return;
  await call('draft.save', { name: editor.name, draft });
  storedDraft = draft?.text ?? null;
}

/** Writes a draft soon after each change, so that a crash loses nothing, and checks the files. */
export function keepWorkSafe(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useEditor.subscribe((now, before) => {
    if (now.name === null || now.name !== before.name) return;
    if (now.positions !== before.positions) {
      const positions = [...now.positions].map(([node, [x, y]]): [string, number, number] => [
        node,
        x,
        y,
      ]);
      attempt(call('layout.save', { name: now.name, positions }));
    }
    if (now.text === before.text && now.saved.text === before.saved.text) return;
    // Not put off by each change: steady typing must still be saved.
    timer ??= setTimeout(() => {
      timer = undefined;
      attempt(turns.take(storeDraft).then(inspect));
    }, SETTLE_MS);
  });

  addEventListener('beforeunload', (event) => {
    const editor = useEditor.getState();
    if (isDirty(editor) && editor.text !== storedDraft) event.preventDefault();
  });
}
