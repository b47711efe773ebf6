// Monaco's own JSON mode brings every feature of the editor with it, down to the diff view, and
// validates by rules that are not ours. This takes its tokenizer, completion and hover alone.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import { editor, languages, type Uri } from 'monaco-editor/editor';
// oxlint-disable-next-line import/default -- Vite supplies it.
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import {
  CompletionAdapter,
  HoverAdapter,
} from 'monaco-editor/languages/features/common/lspLanguageFeatures';
// oxlint-disable-next-line import/default -- Vite supplies it.
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { createTokenizationSupport } from 'monaco-editor/languages/features/json/tokenization';
import { type JsonSchema, taskJsonSchema } from '../../core/model/task/json-schema.ts';
import { everyField } from '../inspector/format/fields.ts';
import { hintOf, labelOf, placeholderOf } from '../inspector/wording.ts';
import { usePreferences } from '../state/preferences.ts';
import { messages } from '../ui/messages.ts';

export const LANGUAGE = 'json';

const text = messages({
  fallback: [(value: string) => `Default: ${value}`, (value: string) => `默认：${value}`],
});

/** Hover and completion explain a field in the words of its form. */
function describedSchema(): JsonSchema {
  const schema = taskJsonSchema();
  for (const field of everyField(schema)) {
    const fallback = field.schema.type === 'object' ? '' : placeholderOf(field);
    const lines = [labelOf(field), hintOf(field), fallback && text.fallback(fallback)];
    field.schema.description = lines.filter(Boolean).join('\n\n');
  }
  return schema;
}

let service: editor.MonacoWebWorker<object> | undefined;

function startService(): editor.MonacoWebWorker<object> {
  const worker = new JsonWorker();
  const schemas = [{ uri: 'playproof:task', fileMatch: ['*'], schema: describedSchema() }];
  // The worker wakes on its first message, and takes its settings from the second.
  worker.postMessage('wake');
  worker.postMessage({
    languageId: LANGUAGE,
    languageSettings: { schemas },
    enableSchemaRequest: false,
  });
  return editor.createWebWorker({ worker });
}

function serviceFor(uri: Uri): Promise<object> {
  service ??= startService();
  return service.withSyncedResources([uri]);
}

usePreferences.subscribe(({ language }, before) => {
  if (language === before.language) return;
  service?.dispose();
  service = undefined;
});

globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };

languages.register({ id: LANGUAGE });
languages.setTokensProvider(LANGUAGE, createTokenizationSupport(true));
languages.registerCompletionItemProvider(LANGUAGE, new CompletionAdapter(serviceFor, [':', '"']));
languages.registerHoverProvider(LANGUAGE, new HoverAdapter(serviceFor));
languages.setLanguageConfiguration(LANGUAGE, {
  wordPattern: /[^\s,:"[\]{}]+/g,
  comments: { lineComment: '//', blockComment: ['/*', '*/'] },
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
  autoClosingPairs: ['{}', '[]', '""'].map((pair) => ({
    open: pair.charAt(0),
    close: pair.charAt(1),
    notIn: ['string', 'comment'],
  })),
});
