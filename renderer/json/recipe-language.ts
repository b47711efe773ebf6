import { languages } from 'monaco-editor/editor';
import { DIRECTIVES, VERBS } from '../../core/model/recipe/usage.ts';

export const RECIPE_LANGUAGE = 'recipe';

const USAGES = [
  ...Object.entries(VERBS).map(([verb, [usage]]): [string, string] => [verb, usage]),
  ...Object.entries(DIRECTIVES),
];

languages.register({ id: RECIPE_LANGUAGE });
languages.setLanguageConfiguration(RECIPE_LANGUAGE, {
  comments: { lineComment: '#' },
  autoClosingPairs: [{ open: '"', close: '"', notIn: ['string', 'comment'] }],
});

// The tokens have JSON's names, and so its colours.
languages.setMonarchTokensProvider(RECIPE_LANGUAGE, {
  ignoreCase: true,
  tokenPostfix: '.json',
  tokenizer: {
    root: [
      [/(#|\/\/).*/, 'comment'],
      [/"(\\.|[^"\\])*"?|“[^”]*”?|「[^」]*」?/, 'string.value'],
      [/^\s*[a-z_-]+/, 'string.key'],
      [/(else|within|retry|match|fresh|gone|to)(?!\S)/, 'keyword'],
      [/\d[\w.]*/, 'number'],
      [/[^\s"“「]+/, ''],
    ],
  },
});

languages.registerCompletionItemProvider(RECIPE_LANGUAGE, {
  provideCompletionItems(model, { lineNumber, column }) {
    const { startColumn, endColumn } = model.getWordUntilPosition({ lineNumber, column });
    const isFirstWord =
      model
        .getLineContent(lineNumber)
        .slice(0, startColumn - 1)
        .trim() === '';
    const range = {
      startLineNumber: lineNumber,
      endLineNumber: lineNumber,
      startColumn,
      endColumn,
    };
    const suggestions = (isFirstWord ? USAGES : []).map(([label, detail]) => ({
      label,
      detail,
      insertText: label,
      kind: languages.CompletionItemKind.Keyword,
      range,
    }));
    return { suggestions };
  },
});
