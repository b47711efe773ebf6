/** A piece of a word: literal text, or the name of a variable. */
export interface Part {
  kind: 'text' | 'variable';
  value: string;
  quoted: boolean;
}
export type Word = Part[];

/** An operator such as `&&` or `2>`, or a word. */
export type Token = string | Word;

export class ShellSyntaxError extends Error {}

const BLANK = /[ \t]+|\\\n|#[^\n]*/y;
const OPERATOR = /&&|\|\||\d?>[>&]?|[;&|\n()<]/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*|[?\d$#@*!-])|\{([A-Za-z_]\w*|[?\d])\})/y;
const SUBSTITUTION = /`|\$[({]/y;

/** Splits a script as `sh` does. Substitutions are refused rather than misread. */
export function tokenize(script: string): Token[] {
  const scanner = new Scanner(script);
  const tokens: Token[] = [];
  while (!scanner.done) {
    if (scanner.take(BLANK)) continue;
    tokens.push(scanner.take(OPERATOR)?.[0] ?? readWord(scanner));
  }
  return tokens;
}

/** The fields that a word becomes. Only unquoted variables are split, or vanish when empty. */
export function expand(word: Word, lookUp: (name: string) => string): string[] {
  const fields: string[] = [];
  let field: string | undefined;
  for (const { kind, value, quoted } of word) {
    const text = kind === 'variable' ? lookUp(value) : value;
    if (kind === 'text' || quoted) {
      field = (field ?? '') + text;
      continue;
    }
    for (const [index, piece] of text.split(/[ \t\n]+/).entries()) {
      if (index > 0 && field !== undefined) {
        fields.push(field);
        field = undefined;
      }
      if (piece !== '') field = (field ?? '') + piece;
    }
  }
  return field === undefined ? fields : [...fields, field];
}

function readWord(scanner: Scanner): Word {
  const word: Word = [];
  while (!scanner.done && !scanner.sees(/[ \t\n;&|()<>]/y)) {
    if (scanner.take(/\\\n/y)) continue;
    if (scanner.take(/"/y)) {
      word.push(...readDoubleQuoted(scanner));
      continue;
    }
    const quoted = scanner.take(/'([^']*)'|\\(.)/sy);
    if (quoted) word.push({ kind: 'text', value: quoted[1] ?? quoted[2] ?? '', quoted: true });
    else if (scanner.sees(/'/y)) throw new ShellSyntaxError('no closing quote');
    else word.push(readPart(scanner, /[^ \t\n;&|()<>'"\\$`]+|./sy, false));
  }
  return word;
}

function readDoubleQuoted(scanner: Scanner): Part[] {
  const parts: Part[] = [{ kind: 'text', value: '', quoted: true }];
  while (!scanner.take(/"/y)) {
    if (scanner.done) throw new ShellSyntaxError('no closing quote');
    const escape = scanner.take(/\\([$`"\\])|\\\n/y);
    if (escape) parts.push({ kind: 'text', value: escape[1] ?? '', quoted: true });
    else parts.push(readPart(scanner, /[^"\\$`]+|./sy, true));
  }
  return parts;
}

function readPart(scanner: Scanner, text: RegExp, quoted: boolean): Part {
  const variable = scanner.take(VARIABLE);
  if (variable) return { kind: 'variable', value: variable[1] ?? variable[2] ?? '', quoted };
  if (scanner.sees(SUBSTITUTION)) throw new ShellSyntaxError('bad substitution');
  return { kind: 'text', value: scanner.take(text)?.[0] ?? '', quoted };
}

/** Walks a text with sticky patterns. */
class Scanner {
  readonly #text: string;
  #position = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get done(): boolean {
    return this.#position >= this.#text.length;
  }

  sees(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    return pattern.exec(this.#text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.sees(pattern);
    this.#position += match?.[0].length ?? 0;
    return match;
  }
}
