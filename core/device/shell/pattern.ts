import { PlayproofError } from '../../base/errors.ts';
import type { Subject } from '../../model/policy.ts';
import { readLine, SYNTAX, type Token, writeLine } from './shell-line.ts';

// A small grammar of command lines. Each part of it both writes tokens and recognises them.

/** How far a part has read, and what it found there that a policy has a say on. */
export interface Reading {
  next: number;
  subjects: Subject[];
}

export interface Part<Value> {
  /** As `playproof allowlist` shows it. */
  readonly label: string;
  write(value: Value): Token[];
  read(tokens: readonly Token[], at: number): Reading | undefined;
}

/** What may be put into a pattern: parts, and fixed words. */
export type Filling = Part<never> | string;

/** The values that the parts among some fillings take, in their order. */
export type ValuesOf<Fillings> = Fillings extends readonly [infer First, ...infer Rest]
  ? First extends Part<infer Value>
    ? [Value, ...ValuesOf<Rest>]
    : ValuesOf<Rest>
  : [];

interface SlotRules {
  accepts: { test(word: string): boolean };
  /** Completes `"…" is not`. */
  meaning: string;
  subjectOf?: (word: string) => Subject;
}

/** One word of a given kind. */
export function slot<Value extends string | number = string>(
  name: string,
  { accepts, meaning, subjectOf }: SlotRules,
): Part<Value> {
  return {
    label: `<${name}>`,
    write(value) {
      const word = String(value);
      if (accepts.test(word)) return [word];
      const shown = JSON.stringify(word.slice(0, 200));
      throw new PlayproofError('bad-argument', `${shown} is not ${meaning}.`);
    },
    read(tokens, at) {
      const word = tokens[at];
      if (typeof word !== 'string' || !accepts.test(word)) return undefined;
      return { next: at + 1, subjects: subjectOf ? [subjectOf(word)] : [] };
    },
  };
}

export function oneOf<const Word extends string>(words: readonly Word[]): Part<Word> {
  const accepts = { test: (word: string) => words.some((each) => each === word) };
  const part = slot<Word>('', { accepts, meaning: `one of: ${words.join(', ')}` });
  return { ...part, label: `(${words.join('|')})` };
}

/** Fixed words and syntax, with parts between them. */
export function pattern<const Fillings extends readonly Filling[]>(
  texts: TemplateStringsArray,
  ...fillings: Fillings
): Part<ValuesOf<Fillings>> {
  const pieces = texts.flatMap((text, at) => [
    ...text.split(/\s+/).filter(Boolean),
    ...fillings.slice(at, at + 1),
  ]);
  const parts = pieces.map((piece) => (typeof piece === 'string' ? fixed(piece) : piece));
  return {
    label: parts
      .map(({ label }) => label)
      .join(' ')
      .replace(/(?<=CLASSPATH=) | (?=;)/g, ''),
    write(values) {
      const rest = [...(values as never[])];
      return pieces.flatMap((piece) =>
        typeof piece === 'string' ? [tokenOf(piece)] : piece.write(rest.shift() as never),
      );
    },
    read(tokens, at) {
      const reading: Reading = { next: at, subjects: [] };
      for (const part of parts) {
        const more = part.read(tokens, reading.next);
        if (!more) return undefined;
        reading.next = more.next;
        reading.subjects.push(...more.subjects);
      }
      return reading;
    },
  };
}

/** The same part, for values of another form. */
export function taking<Value, Inner>(
  part: Part<Inner>,
  convert: (value: Value) => Inner,
): Part<Value> {
  return { ...part, write: (value) => part.write(convert(value)) };
}

/** A pattern of one value, which is left out where that is undefined. */
export function optional<Value>(part: Part<[Value]>): Part<Value | undefined> {
  return {
    label: `[${part.label}]`,
    write: (value) => (value === undefined ? [] : part.write([value])),
    read: (tokens, at) => part.read(tokens, at) ?? { next: at, subjects: [] },
  };
}

export function flag(word: string): Part<boolean> {
  const part = optional(taking<[true], undefined>(fixed(word), () => undefined));
  return taking(part, (isOn: boolean) => isOn || undefined);
}

export function many<Value>(part: Part<Value>): Part<readonly Value[]> {
  return {
    label: `[${part.label}]…`,
    write: (values) => values.flatMap((value) => part.write(value)),
    read(tokens, at) {
      const reading: Reading = { next: at, subjects: [] };
      for (let more = part.read(tokens, at); more; more = part.read(tokens, more.next)) {
        reading.next = more.next;
        reading.subjects.push(...more.subjects);
      }
      return reading;
    },
  };
}

/** A whole line as one word, for a program that hands it to a shell. It is quoted twice. */
export function script<Value>(part: Part<Value>): Part<Value> {
  return {
    label: `"${part.label}"`,
    write: (value) => [writeLine(part.write(value))],
    read(tokens, at) {
      const word = tokens[at];
      const inner = typeof word === 'string' ? readLine(word) : undefined;
      const subjects = inner && readWhole(part, inner);
      return subjects && { next: at + 1, subjects };
    },
  };
}

/** The subjects of a line that the part matches from end to end. */
export function readWhole(part: Part<never>, tokens: readonly Token[]): Subject[] | undefined {
  const reading = part.read(tokens, 0);
  return reading?.next === tokens.length ? reading.subjects : undefined;
}

function fixed(text: string): Part<undefined> {
  const token = tokenOf(text);
  const isIt = (other: Token | undefined): boolean =>
    typeof token === 'string'
      ? other === token
      : typeof other === 'object' && other.syntax === token.syntax;
  return {
    label: text,
    write: () => [token],
    read: (tokens, at) => (isIt(tokens[at]) ? { next: at + 1, subjects: [] } : undefined),
  };
}

function tokenOf(text: string): Token {
  const syntax = SYNTAX.find((each) => each === text);
  if (syntax) return { syntax };
  return text === "''" ? '' : text;
}
