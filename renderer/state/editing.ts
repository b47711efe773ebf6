import { toast } from 'sonner';
import { addNode, freeName, renameNode } from '../../core/model/edit/graph-edits.ts';
import { setValue, type TextEdit } from '../../core/model/edit/json-edit.ts';
import { viewTask } from '../../core/model/edit/task-view.ts';
import type { JsonObject } from '../../core/model/json-value.ts';
import type { JsonPath } from '../../core/model/problem.ts';
import { messages } from '../ui/messages.ts';
import { breakpointsOfOpenTask, setBreakpoints } from './breakpoints.ts';
import { type Editor, isRecipe, type Snapshot, useEditor } from './editor.ts';

const wording = messages({
  recipe: [
    'A recipe is changed in its text, on the Recipe tab.',
    '配方需在“配方”标签页的文本中修改。',
  ],
  locked: [
    'The selected step is locked, so the new one went to the end of the task.',
    '所选步骤已锁定，新步骤已添加到任务末尾。',
  ],
});

const UNDO_DEPTH = 200;
const BURST_MS = 1000;

export interface EditOptions extends Partial<Omit<Snapshot, 'text'>> {
  /** Edits that share this and come in quick succession, as in typing or dragging, undo as one. */
  burst?: string;
}

let lastBurst: { key: string; at: number } | undefined;

/** Changes the open task's JSON, as one step that can be undone. A recipe has none to change. */
export function edit(change: TextEdit, options: EditOptions = {}): void {
  if (isRecipe(useEditor.getState())) toast(wording.recipe, { id: 'recipe' });
  else editText(change, options);
}

/** The same for a change that takes the text as text, whatever its format. */
export function editText(change: TextEdit, { burst, ...also }: EditOptions = {}): void {
  const editor = useEditor.getState();
  const text = change(editor.text);
  if (editor.name === null || (text === editor.text && !also.positions)) return;

  const now = performance.now();
  const continues =
    lastBurst !== undefined && lastBurst.key === burst && now - lastBurst.at < BURST_MS;
  lastBurst = burst === undefined ? undefined : { key: burst, at: now };
  const past = continues ? editor.past : [...editor.past.slice(1 - UNDO_DEPTH), snapshotOf(editor)];
  update({ text, ...also, past, future: [] });
}

/** Sets one value of the task. Undefined removes it. */
export function editValue(path: JsonPath, value: unknown): void {
  edit((text) => setValue(text, path, value), { burst: JSON.stringify(path) });
}

/** Adds a node after the selected one, under a free name, and selects it. */
export function addStep(wantedName: string, node: JsonObject, also?: TextEdit): void {
  const { view, selection } = useEditor.getState();
  const name = freeName(wantedName, (each) => view.nodes.has(each));
  const selected = view.nodes.get(selection.at(-1) ?? '');
  if (selected?.includedFrom) toast(wording.locked);
  const add = addNode(name, node, selected && !selected.includedFrom ? selected.name : lastStep());
  edit((text) => add(also ? also(text) : text), { selection: [name] });
  useEditor.setState({ focus: null, reveal: { node: name } });
}

/** The end of the main line, which is where a task goes on when nothing is selected. */
function lastStep(): string | undefined {
  const nodes = [...useEditor.getState().view.nodes.values()];
  return nodes.find(({ label, next }) => /^\d+$/.test(label) && next.length === 0)?.name;
}

/** Links, the selection, a breakpoint and the node's place follow. `to` must be free. */
export function renameStep(from: string, to: string): void {
  const { positions, selection } = useEditor.getState();
  const breakpoints = breakpointsOfOpenTask();
  const follow = (name: string): string => (name === from ? to : name);
  edit(renameNode(from, to), {
    positions: new Map([...positions].map(([name, position]) => [follow(name), position])),
    selection: selection.map(follow),
  });
  if (breakpoints.includes(from)) setBreakpoints(breakpoints.map(follow));
}

export function select(selection: string[]): void {
  useEditor.setState({ selection, focus: null });
}

/** Selects a node and brings it into sight. */
export function goToNode(node: string): void {
  if (!useEditor.getState().view.nodes.has(node)) return;
  useEditor.setState({ selection: [node], focus: null, reveal: { node } });
}

export function focusAnchor(focus: JsonPath | null): void {
  useEditor.setState({ focus });
}

export function undo(): void {
  const editor = useEditor.getState();
  const snapshot = editor.past.at(-1);
  lastBurst = undefined;
  if (!snapshot) return;
  update({
    ...snapshot,
    past: editor.past.slice(0, -1),
    future: [...editor.future, snapshotOf(editor)],
  });
}

export function redo(): void {
  const editor = useEditor.getState();
  const snapshot = editor.future.at(-1);
  lastBurst = undefined;
  if (!snapshot) return;
  update({
    ...snapshot,
    past: [...editor.past, snapshotOf(editor)],
    future: editor.future.slice(0, -1),
  });
}

/** Sets fields with no undo step, and keeps the view and the selection true to them. */
export function update(fields: Partial<Editor>): void {
  const before = useEditor.getState();
  const after = { ...before, ...fields };
  const sources = ['file', 'text', 'fragments', 'fileProblems'] as const;
  if (after.name !== null && sources.some((key) => after[key] !== before[key])) {
    after.view = viewTask(after, before.view);
  }
  const { view, selection } = after;
  // A slip in the JSON view empties the view for a moment, and must not cost the selection.
  if (view.written && selection.some((name) => !view.nodes.has(name))) {
    after.selection = selection.filter((name) => view.nodes.has(name));
  }
  useEditor.setState(after);
}

function snapshotOf({ text, positions, selection }: Editor): Snapshot {
  return { text, positions, selection };
}
