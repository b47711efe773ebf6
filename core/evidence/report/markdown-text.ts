/** Text that no Markdown dialect reads as markup, a link, a mention, a ticket or an emoji. */
const PLAIN =
  /^(?![-+=]|\d+[.)](?: |$))(?:[\p{L}\p{N} ,;'"()?%=+/×·“”，。：-]|[.:!](?![^\s\d'")])|(?<=[\p{L}\p{N}])_(?=[\p{L}\p{N}])|\[\d+, \d+\](?![(:]))*$/u;

/**
 * Any text, on one line. What might be more than text goes in a code span: unlike a backslash,
 * that also stops the mentions and links that trackers add after Markdown is rendered.
 */
export function inlineText(text: string): string {
  const line = oneLine(text);
  return PLAIN.test(line) ? line : codeSpan(line);
}

export function codeSpan(text: string): string {
  const line = oneLine(text);
  if (line === '') return '';
  const ticks = fenceFor(line, 1);
  const padding = line.includes('`') ? ' ' : '';
  return ticks + padding + line + padding + ticks;
}

export function codeBlock(lines: string[]): string {
  const text = lines.join('\n').replace(/\r\n?/g, '\n');
  const fence = fenceFor(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** More backticks than the text has in a row. */
function fenceFor(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}
