// Parts of Monaco that it ships without types. json-language.ts says why they are used.

declare module 'monaco-editor/languages/features/json/tokenization' {
  import type { languages } from 'monaco-editor/editor';

  export function createTokenizationSupport(allowsComments: boolean): languages.TokensProvider;
}

declare module 'monaco-editor/languages/features/common/lspLanguageFeatures' {
  import type { languages, Uri } from 'monaco-editor/editor';

  type GetWorker = (uri: Uri) => Promise<object>;
  export const CompletionAdapter: new (
    worker: GetWorker,
    triggers: string[],
  ) => languages.CompletionItemProvider;
  export const HoverAdapter: new (worker: GetWorker) => languages.HoverProvider;
}
