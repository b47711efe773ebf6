import { isObject } from '../json-value.ts';

/** How a file lays itself out, so that what is added looks like what is there. */
export interface TextStyle {
  newline: string;
  indentStep: string;
}

const LINE_WIDTH = 100;
/** The task, its `nodes` and each node get a line for each field, however short they are. */
const FIRST_INLINE_DEPTH = 3;

export function styleOf(text: string): TextStyle {
  return {
    newline: text.includes('\r\n') ? '\r\n' : '\n',
    indentStep: /^([ \t]+)"/m.exec(text)?.[1] ?? '  ',
  };
}

/** The whole text of a new file. */
export function formatFile(value: unknown): string {
  return `${formatValue(value, 0, styleOf(''))}\n`;
}

/** `room` is taken by whatever stands before the value on its line, beyond the indent. */
export function formatValue(value: unknown, depth: number, style: TextStyle, room = 0): string {
  const members = membersOf(value);
  if (!members || members.length === 0) return formatInline(value);

  const indent = style.indentStep.repeat(depth);
  const mayInline =
    depth >= FIRST_INLINE_DEPTH || members.every(([key, item]) => !key && !isObject(item));
  const inline = mayInline ? formatInline(value) : undefined;
  if (inline && indent.length + room + inline.length < LINE_WIDTH) return inline;

  const lines = members.map(
    ([key, item]) =>
      indent + style.indentStep + key + formatValue(item, depth + 1, style, key.length),
  );
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return [open, lines.join(`,${style.newline}`), indent + close].join(style.newline);
}

export function formatInline(value: unknown): string {
  const members = membersOf(value);
  if (!members) return JSON.stringify(value);
  const inside = members.map(([key, item]) => key + formatInline(item)).join(', ');
  if (Array.isArray(value)) return `[${inside}]`;
  return inside === '' ? '{}' : `{ ${inside} }`;
}

export function formatKey(key: string): string {
  return `${JSON.stringify(key)}: `;
}

function membersOf(value: unknown): [key: string, item: unknown][] | undefined {
  if (Array.isArray(value)) return value.map((item) => ['', item]);
  if (!isObject(value)) return undefined;
  const present = Object.entries(value).filter(([, item]) => item !== undefined);
  return present.map(([key, item]) => [formatKey(key), item]);
}
