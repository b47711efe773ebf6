import { PlayproofError } from '../../base/errors.ts';

/** All the syntax that a line may hold. Everything else in it is a word in single quotes. */
export const SYNTAX = [';', '|', '2>/dev/null', 'CLASSPATH='] as const;

/** A word, or a piece of the shell's own syntax. */
export type Token = string | { syntax: (typeof SYNTAX)[number] };

/** `exec:` has no exit code, and a pulled cable looks like the end of the output. This tells both. */
export const EXIT_MARK = '~playproof-exit:';
export const EXIT_TRAILER = `; 'echo' '${EXIT_MARK}'$?`;

const QUOTED_WORD = /'[^'\0]*'(?:\\''[^'\0]*')*/y;

export function quote(word: string): string {
  if (word.includes('\0')) {
    throw new PlayproofError('bad-argument', 'Text for a device cannot hold a NUL character.');
  }
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function writeLine(tokens: readonly Token[]): string {
  const texts = tokens.map((token) => (typeof token === 'string' ? quote(token) : token.syntax));
  return texts.map((text, at) => gapBetween(texts[at - 1], text) + text).join('');
}

/** The tokens of a line. Undefined where a shell could find anything else in it. */
export function readLine(line: string): Token[] | undefined {
  const tokens: Token[] = [];
  let previous: string | undefined;
  for (let at = 0; at < line.length;) {
    const gap = line[at] === ' ' ? ' ' : '';
    at += gap.length;
    QUOTED_WORD.lastIndex = at;
    const syntax = SYNTAX.find((each) => line.startsWith(each, at));
    const text = syntax ?? QUOTED_WORD.exec(line)?.[0];
    if (text === undefined || gap !== gapBetween(previous, text)) return undefined;
    tokens.push(syntax ? { syntax } : text.slice(1, -1).replaceAll(String.raw`'\''`, "'"));
    previous = text;
    at += text.length;
  }
  return tokens;
}

function gapBetween(previous: string | undefined, next: string): string {
  return previous === undefined || previous === 'CLASSPATH=' || next === ';' ? '' : ' ';
}
