import { usePreferences } from '../state/preferences.ts';

type Wording = string | ((...values: never[]) => string);

/**
 * Text in English and Chinese, side by side so that neither can be forgotten. Read it while
 * rendering, not at module level: the page renders afresh when the language changes.
 *
 *     const text = messages({ run: ['Run', '运行'] });
 */
export function messages<Table extends Record<string, [en: Wording, zh: Wording]>>(
  table: Table,
): { readonly [Key in keyof Table]: Table[Key][0] } {
  const text = {};
  for (const [key, [en, zh]] of Object.entries(table)) {
    const get = (): Wording => (usePreferences.getState().language === 'zh' ? zh : en);
    Object.defineProperty(text, key, { get, enumerable: true });
  }
  return text as { [Key in keyof Table]: Table[Key][0] };
}
