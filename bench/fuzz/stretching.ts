import fc from 'fast-check';
import { choice, type Choices, choices, pick, tokensOf, valuesIn } from './mutations.ts';

// Makes a seed long by repeating one part of it, which is what a backtracking pattern, or a loop
// inside a loop, needs to show itself.

interface Cut {
  before: string;
  part: string;
  after: string;
}
type Cutter = (text: string, choices: Choices) => Cut;

const FILLERS = [
  ' ',
  '\n',
  ' \n',
  '\t',
  '1',
  'a',
  '1.',
  'a ',
  '$',
  '(',
  '[',
  '{',
  '<',
  ':',
  '"',
  '\\',
];

function cutAt(pieces: string[], from: number, count: number): Cut {
  return {
    before: pieces.slice(0, from).join(''),
    part: pieces.slice(from, from + count).join(''),
    after: pieces.slice(from + count).join(''),
  };
}

const CUTTERS: Record<string, Cutter> = {
  tokens(text, [where, , howMuch]) {
    const tokens = tokensOf(text);
    return cutAt(tokens, where % tokens.length, 1 + (howMuch % 10));
  },
  filler(text, [where, what]) {
    const tokens = tokensOf(text);
    return { ...cutAt(tokens, where % tokens.length, 0), part: pick(FILLERS, what) ?? '' };
  },
  lines(text, [where, , howMuch]) {
    const lines = text.split(/(?<=\n)/);
    return cutAt(lines, where % lines.length, 1 + (howMuch % 4));
  },
  member(text, chosen) {
    const members = valuesIn(text).filter(
      ({ type, parent }) => type === 'property' || (parent?.type === 'array' && parent.parent),
    );
    const member = pick(members, chosen[0]);
    if (!member) return { before: '', part: text, after: '' };
    const { offset, length } = member;
    const part = `${text.slice(offset, offset + length)},`;
    return { before: text.slice(0, offset), part, after: text.slice(offset) };
  },
};

export interface Stretch {
  seed: number;
  cutter: string;
  choices: Choices;
  /** Makes the copies differ, as the names of nodes do. */
  isNumbered: boolean;
  /** Spoils what follows on the line, since a pattern backtracks only where it fails. */
  isSpoilt: boolean;
}

export const stretches: fc.Arbitrary<Stretch> = fc.noBias(
  fc.record({
    seed: choice,
    cutter: fc.constantFrom(...Object.keys(CUTTERS)),
    choices,
    isNumbered: fc.boolean(),
    isSpoilt: fc.boolean(),
  }),
);

/** A seed, with about `bytes` more of one of its parts. */
export function stretched(seeds: string[], stretch: Stretch, bytes: number): string {
  const text = pick(seeds, stretch.seed) ?? '';
  const {
    before = '',
    part = '',
    after = '',
  } = CUTTERS[stretch.cutter]?.(text, stretch.choices) ?? {};
  const copyOf = (index: number): string => part.replace(/\w+/, `$&${10_000 + index}`);
  const length = Math.ceil(bytes / Math.max(1, (stretch.isNumbered ? copyOf(0) : part).length));
  const copies = stretch.isNumbered
    ? Array.from({ length }, (_, index) => copyOf(index)).join('')
    : part.repeat(length);
  return before + copies + (stretch.isSpoilt ? after.replace(/^.*/, '!') : after);
}
