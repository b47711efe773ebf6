import { editor as monaco, MarkerSeverity, Range } from 'monaco-editor/editor';
import { styleOf } from '../../core/model/edit/json-format.ts';
import { isLint } from '../../core/model/edit/task-view.ts';
import { isError, type Problem } from '../../core/model/problem.ts';
import { editText } from '../state/editing.ts';
import { type Editor, useEditor } from '../state/editor.ts';
import { differenceOf } from './text-difference.ts';

/** Keeps the editor and the open task in step, both ways. Returns a function that stops it. */
export function followTask(view: monaco.ICodeEditor, model: monaco.ITextModel): () => void {
  let source: 'store' | 'typing' | null = null;
  const changeFrom = (from: typeof source, change: () => void): void => {
    if (source) return;
    source = from;
    try {
      change();
    } finally {
      source = null;
    }
  };

  const typing = model.onDidChangeContent(() =>
    changeFrom('typing', () => editText(() => model.getValue(), { burst: 'json' })),
  );
  const { name } = useEditor.getState();
  const unsubscribe = useEditor.subscribe((now, before) => {
    if (now.name !== name) return;
    if (now.text !== before.text) changeFrom('store', () => showText(view, model, now.text));
    if (now.view !== before.view) markProblems(model, now);
  });
  markProblems(model, useEditor.getState());

  return () => {
    typing.dispose();
    unsubscribe();
  };
}

function showText(view: monaco.ICodeEditor, model: monaco.ITextModel, text: string): void {
  const { newline } = styleOf(text);
  if (newline !== model.getEOL()) {
    model.setEOL(newline === '\n' ? monaco.EndOfLineSequence.LF : monaco.EndOfLineSequence.CRLF);
  }
  const change = differenceOf(model.getValue(), text.replace(/\r\n?|\n/g, newline));
  const range = Range.fromPositions(
    model.getPositionAt(change.start),
    model.getPositionAt(change.end),
  );

  // Monaco carries a caret past a change beside it, but drops one inside it at its end.
  const selection = view.getSelection();
  const isInside = selection && Range.strictContainsRange(range, selection);
  model.applyEdits([{ range, text: change.text }]);
  if (isInside) view.setSelection(selection);
}

/** More would slow typing down, and the list of problems has them all. */
const MOST_MARKERS = 500;
const TOKEN = /^("(\\.|[^"\\])*"|[^\s,]+)/;

function markProblems(model: monaco.ITextModel, { file, view }: Editor): void {
  const own = view.problems.filter((problem) => problem.file === file).slice(0, MOST_MARKERS);
  const markers = own.map((problem) => {
    const { lineNumber, column } = model.validatePosition({
      lineNumber: problem.line,
      column: problem.column,
    });
    const token = TOKEN.exec(model.getLineContent(lineNumber).slice(column - 1));
    return {
      severity: severityOf(problem),
      message: problem.message,
      startLineNumber: lineNumber,
      startColumn: column,
      endLineNumber: lineNumber,
      endColumn: column + (token?.[0].length ?? 1),
    };
  });
  monaco.setModelMarkers(model, 'playproof', markers);
}

function severityOf(problem: Problem): MarkerSeverity {
  if (isLint(problem)) return MarkerSeverity.Hint;
  return isError(problem) ? MarkerSeverity.Error : MarkerSeverity.Warning;
}
