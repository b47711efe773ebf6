import { formatDate } from './format.ts';
import { type Markup, markup } from './markup.ts';
import type { Locale, Words } from './words.ts';

// What a run's page and a suite's index have in common.

interface PageParts {
  locale: Locale;
  /** Its Content Security Policy. */
  policy: string;
  title: string;
  style: Markup;
  body: Markup;
}

export type HeaderFact = [name: string, main: string | number, detail: string | false];

export function htmlPage({ locale, policy, title, style, body }: PageParts): string {
  return markup`<!doctype html>
<html lang="${locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${style}</style>
</head>
${body}
</html>
`.text;
}

/** The row of facts under a verdict. */
export function headerFacts(facts: HeaderFact[]): Markup {
  const items = facts.map(
    ([name, main, detail]) =>
      markup`<div><dt>${name}</dt><dd><b>${main}</b><small>${detail}</small></dd></div>`,
  );
  return markup`<dl class="facts">${items}</dl>`;
}

export function startFact(startedAt: string, words: Words): HeaderFact {
  const [day, ...time] = formatDate(startedAt).split(' ');
  return [words.started, day || words.unknown, time.join(' ')];
}
