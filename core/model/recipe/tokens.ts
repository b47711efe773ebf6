export interface Token {
  text: string;
  isQuoted: boolean;
  /** From 1. */
  column: number;
}

/** What is wrong with one line. */
export class LineFault extends Error {
  constructor(
    message: string,
    readonly column: number,
    readonly code = 'syntax',
  ) {
    super(message);
  }
}

/** Each opening quote's partners, the proper one first: editors and input methods mix them up. */
const CLOSERS: Record<string, string> = {
  '"': '"”“＂',
  '“': '”"“',
  '”': '”"“',
  '„': '“”"',
  '＂': '＂"',
  "'": "'’",
  '‘': "’'",
  '「': '」',
  '『': '』',
  '«': '»',
};
const SPACE = /[\s\u200b]*/y;
const WORD = /[^\s\u200b"“”„＂「『«=]+|=/y;

/** The words and quoted texts of a line, up to its comment. */
export function tokensOf(line: string): Token[] {
  const tokens: Token[] = [];
  // A quote that has been sought in vain up to the line's end is not sought again for each text.
  const absent = new Set<string>();
  const endOfText = (from: number, closers: string): number | undefined => {
    for (const closer of closers) {
      const end = absent.has(closer) ? -1 : closingAt(line, from, closer);
      if (end >= 0) return end;
      absent.add(closer);
    }
    return undefined;
  };

  for (let at = endOf(SPACE, line, 0); at < line.length; at = endOf(SPACE, line, at)) {
    if (/^(#|＃|\/\/)/.test(line.slice(at, at + 2))) break;
    const column = at + 1;
    const closers = CLOSERS[line.charAt(at)];
    if (closers === undefined) {
      at = endOf(WORD, line, at);
      tokens.push({ text: line.slice(column - 1, at), isQuoted: false, column });
      continue;
    }
    const end = endOfText(column, closers);
    if (end === undefined) {
      throw new LineFault(`This text has no closing quote. End it with ${closers[0]}.`, column);
    }
    const text = line.slice(column, end).replace(/\\(["\\])/g, '$1');
    tokens.push({ text, isQuoted: true, column });
    at = end + 1;
  }
  return tokens;
}

/** A text as `tokensOf` reads it back. It must be of one line. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function endOf(pattern: RegExp, line: string, from: number): number {
  pattern.lastIndex = from;
  pattern.test(line);
  return pattern.lastIndex;
}

function closingAt(line: string, from: number, closer: string): number {
  for (let at = from; at < line.length; at++) {
    const isApostrophe = "'’".includes(closer) && /\p{L}/u.test(line.charAt(at + 1));
    if (line[at] === closer && !isApostrophe) return at;
    if (line[at] === '\\' && /["\\]/.test(line.charAt(at + 1))) at++;
  }
  return -1;
}
