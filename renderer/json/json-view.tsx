import './json-view.css';
import { Braces } from 'lucide-react';
import { editor as monaco } from 'monaco-editor/editor';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { historyStepFor } from '../inspector/history-keys.ts';
import { useActions } from '../state/actions.ts';
import { isRecipe, useEditor } from '../state/editor.ts';
import { showInJson } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { matchesShortcut } from '../ui/shortcuts.ts';
import { followCursor } from './follow-cursor.ts';
import { followTask } from './follow-task.ts';
import { LANGUAGE } from './json-language.ts';
import { RECIPE_LANGUAGE } from './recipe-language.ts';
import { applyTheme } from './theme.ts';

const text = messages({
  editor: ['Task JSON', '任务 JSON'],
  recipe: ['Recipe text', '配方文本'],
  noTask: ['Open a task to see its JSON.', '打开一个任务即可查看其 JSON。'],
  line: [(line: number) => `Line ${line}: `, (line: number) => `第 ${line} 行：`],
});

const OPTIONS: monaco.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontSize: 12,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  padding: { top: 8, bottom: 8 },
  quickSuggestions: { strings: true, other: true },
  scrollBeyondLastLine: false,
  tabSize: 2,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

/** Enter ends a line such as `back`, so it must not take a suggestion. */
const RECIPE_OPTIONS: typeof OPTIONS = { ...OPTIONS, acceptSuggestionOnEnter: 'off' };

export function JsonView(): ReactNode {
  const name = useEditor((editor) => editor.name);
  const theme = usePreferences((preferences) => preferences.theme);
  useEffect(() => applyTheme(theme), [theme]);
  return name === null ? <Empty icon={Braces} hint={text.noTask} /> : <TaskEditor key={name} />;
}

function TaskEditor(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const syntaxError = useEditor(({ view }) => (view.document ? undefined : view.problems[0]));

  useEffect(() => {
    if (!host.current) return undefined;
    const editor = useEditor.getState();
    const model = monaco.createModel(editor.text, isRecipe(editor) ? RECIPE_LANGUAGE : LANGUAGE);
    const options = isRecipe(editor)
      ? { ...RECIPE_OPTIONS, ariaLabel: text.recipe }
      : { ...OPTIONS, ariaLabel: text.editor };
    const view = monaco.create(host.current, { ...options, model });
    const stops = [followTask(view, model), followCursor(view)];
    return () => {
      for (const stop of stops) stop();
      view.dispose();
      model.dispose();
    };
  }, []);

  return (
    <div className="pane">
      <div ref={host} className="json-editor" onKeyDownCapture={keepWorkbenchKeys} />
      {syntaxError && (
        <button
          type="button"
          className="list-item syntax-error"
          onClick={() => showInJson(syntaxError.line, syntaxError.column)}
        >
          <SeverityIcon severity="error" />
          {text.line(syntaxError.line)}
          {syntaxError.message}
        </button>
      )}
    </div>
  );
}

/** Monaco has its own uses for Ctrl+K, Ctrl+Enter and Ctrl+Z, so these are taken before it looks. */
function keepWorkbenchKeys(event: KeyboardEvent): void {
  const { nativeEvent, target } = event;
  const action = [...useActions.getState().actions.values()].find(
    ({ shortcut, whileTyping }) =>
      whileTyping && shortcut && matchesShortcut(shortcut, nativeEvent),
  );
  const isInFindBox = target instanceof Element && target.closest('.find-widget') !== null;
  const historyStep = isInFindBox ? undefined : historyStepFor(nativeEvent);
  if (!action && !historyStep) return;

  event.preventDefault();
  event.stopPropagation();
  if (historyStep) historyStep();
  else if (!action?.disabled) action?.run();
}
