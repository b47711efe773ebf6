import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Positions } from '../../core/model/edit/placement.ts';
import { EMPTY_VIEW, type SourceText, type TaskView } from '../../core/model/edit/task-view.ts';
import type { JsonPath, Problem } from '../../core/model/problem.ts';
import { isRecipeFile } from '../../core/model/task/parse-task.ts';
import type { Recognition } from '../../core/model/task/recognition.ts';

/** What undo brings back. */
export interface Snapshot {
  /** The task file's text. It is the one truth: the canvas and the forms only edit it. */
  text: string;
  /** The places that the user has chosen. Other nodes are placed automatically. */
  positions: Positions;
  /** Node names. The last is the one that the inspector shows. */
  selection: string[];
}

export interface OnDisk {
  text: string;
  version: string;
}

/** The open task. Change it through editing.ts and task-files.ts. */
export interface Editor extends Snapshot {
  name: string | null;
  file: string;
  /** The file as it was when the text was last in step with it. */
  saved: OnDisk;
  /** A newer file whose changes clash with the user's, and where. */
  conflict: (OnDisk & { paths: JsonPath[] }) | null;
  fragments: SourceText[];
  fileProblems: Problem[];
  view: TaskView;
  /** The path of the recognition that is being worked on, where it is not the selected node's. */
  focus: JsonPath | null;
  /** A node for the canvas to bring into sight. A new object asks again. */
  reveal: { node: string } | null;
  past: Snapshot[];
  future: Snapshot[];
}

export const NO_TASK: Editor = {
  name: null,
  file: '',
  text: '',
  saved: { text: '', version: '' },
  conflict: null,
  fragments: [],
  fileProblems: [],
  view: EMPTY_VIEW,
  positions: new Map(),
  selection: [],
  focus: null,
  reveal: null,
  past: [],
  future: [],
};

export const useEditor = create<Editor>(() => NO_TASK);

export function isRecipe({ file }: Editor): boolean {
  return isRecipeFile(file);
}

export function isDirty({ text, saved }: Editor): boolean {
  return text !== saved.text;
}

export interface FocusedAnchor {
  /** Undefined where nothing is focused, or what is has an error. */
  recognition: Recognition | undefined;
  /** Its JSON path in the task, as JSON: a string is the same from one render to the next. */
  pathJson: string;
  /** False for a node of an include. */
  isEditable: boolean;
}

/** The recognition that the mirror shows and scores: `focus`, or else the selected node's. */
export function useFocusedAnchor(): FocusedAnchor {
  return useEditor(useShallow(focusedAnchorOf));
}

export function focusedAnchorOf({ view, focus, selection }: Editor): FocusedAnchor {
  const selected = selection.at(-1);
  const path = focus ?? (selected === undefined ? [] : ['nodes', selected, 'recognition']);
  const node = path[0] === 'nodes' ? view.nodes.get(String(path[1])) : undefined;
  const pathJson = JSON.stringify(path);
  const recognition = node
    ? node.parsed?.recognition
    : view.anchors.findLast(
        (anchor) => anchor.path[0] === path[0] && JSON.stringify(anchor.path) === pathJson,
      )?.recognition;
  return { recognition, pathJson, isEditable: node?.includedFrom === undefined };
}
