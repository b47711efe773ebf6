import type { JsonPath, Problem } from '../../core/model/problem.ts';
import { showField } from '../inspector/show-field.ts';
import { focusAnchor, goToNode, select } from '../state/editing.ts';
import { isRecipe, useEditor } from '../state/editor.ts';
import { showInJson, showTask, useLayout } from '../state/layout.ts';

/** Faults of the text, which no form has a field for. */
const ONLY_IN_JSON = new Set(['syntax', 'unknown-key', 'duplicate-node']);

/** Goes to the node or the form that has the problem, and to its line where that helps. */
export function goToProblem({ code, file, line, column, node, path }: Problem): void {
  const editor = useEditor.getState();
  const { centre } = useLayout.getState();
  const isOwn = file === editor.file;

  if (node !== null) goToNode(node);
  else if (editor.view.written) {
    select([]);
    focusAnchor(isOwn ? anchorAt(path) : null);
  }

  const hasForm = editor.view.written && !isRecipe(editor) && !ONLY_IN_JSON.has(code);
  if (isOwn && (centre === 'json' || !hasForm)) return showInJson(line, column);
  showTask();
  showField(path);
}

function anchorAt(path: string): JsonPath | null {
  const [, list, index, confirm] = /^(watchdogs|popups)\[(\d+)\](\.confirm)?/.exec(path) ?? [];
  if (list === undefined) return null;
  const guard = [list, Number(index)];
  return list === 'watchdogs' ? guard : [...guard, confirm ? 'confirm' : 'recognition'];
}
