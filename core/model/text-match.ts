export const MATCH_MODES = ['exact', 'contains', 'fuzzy', 'regex'] as const;
export type MatchMode = (typeof MATCH_MODES)[number];

export interface TextQuery {
  expected: string;
  threshold: number;
  match?: MatchMode;
}

export interface TextMatch<Item> {
  item: Item;
  text: string;
  score: number;
}

/** A higher tier beats any score in a lower one. */
const TIER = { none: 0, similar: 1, contained: 2, equal: 3 } as const;
const CONTAINED_SCORE = 0.9;

interface Grade {
  tier: number;
  score: number;
}

const NO_MATCH: Grade = { tier: TIER.none, score: 0 };

/** Case, width and white space never count: OCR does not read them reliably. */
export function normalizeText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/gu, '');
}

/** Every item that matches, best first, and in the order given among equals. */
export function findText<Item>(
  query: TextQuery,
  items: Item[],
  textsOf: (item: Item) => string[],
): TextMatch<Item>[] {
  const grade = graderFor(query);
  const matches = items.flatMap((item) => {
    const graded = textsOf(item).map((text) => ({ item, text, ...grade(text) }));
    const passing = graded.filter(
      ({ tier, score }) => tier > TIER.none && score >= query.threshold,
    );
    return passing.sort(bestFirst).slice(0, 1);
  });
  return matches.sort(bestFirst).map(({ item, text, score }) => ({ item, text, score }));
}

/** The text that comes closest, whatever the mode, to explain a miss. Its score is the mode's. */
export function nearestText<Item>(
  query: TextQuery,
  items: Item[],
  textsOf: (item: Item) => string[],
): TextMatch<Item> | undefined {
  const expected = normalizeText(query.expected);
  let nearest: TextMatch<Item> | undefined;
  for (const item of items) {
    for (const text of textsOf(item)) {
      const score = similarity(expected, normalizeText(text));
      if (!nearest || score > nearest.score) nearest = { item, text, score };
    }
  }
  return nearest && { ...nearest, score: graderFor(query)(nearest.text).score };
}

/** Throws a SyntaxError for a bad pattern. Literal spaces are optional, because OCR drops them. */
export function compilePattern(pattern: string): RegExp {
  const escapeClassOrSpace = /\\.|\[(?:\\.|[^\]\\])*\]| (?![*+?{])/gs;
  const source = pattern.replace(escapeClassOrSpace, (part) => (part === ' ' ? ' ?' : part));
  return new RegExp(source, 'iu');
}

function bestFirst(a: Grade, b: Grade): number {
  return b.tier - a.tier || b.score - a.score;
}

function graderFor({ expected, match = 'fuzzy' }: TextQuery): (text: string) => Grade {
  if (match === 'regex') {
    const pattern = compilePattern(expected);
    return (text) =>
      pattern.test(text) || pattern.test(text.normalize('NFKC'))
        ? { tier: TIER.equal, score: 1 }
        : NO_MATCH;
  }

  const wanted = normalizeText(expected);
  const numbers = numbersIn(expected);
  return (text) => {
    const seen = normalizeText(text);
    if (seen === wanted) return { tier: TIER.equal, score: 1 };
    if (match === 'exact' || !occurInOrder(numbers, numbersIn(text))) return NO_MATCH;
    if (seen.includes(wanted)) return { tier: TIER.contained, score: CONTAINED_SCORE };
    if (match === 'contains') return NO_MATCH;
    return { tier: TIER.similar, score: similarity(wanted, seen) };
  };
}

export function numbersAgree(expected: string, text: string): boolean {
  return occurInOrder(numbersIn(expected), numbersIn(text));
}

function numbersIn(text: string): string[] {
  return text.normalize('NFKC').match(/\p{Nd}+/gu) ?? [];
}

/** "Floor 7" must match neither "Floor 8" nor "Floor 70", however alike they look. */
export function occurInOrder(wanted: string[], seen: string[]): boolean {
  let found = 0;
  for (const number of seen) {
    if (number === wanted[found]) found++;
  }
  return found === wanted.length;
}

/** Ratcliff/Obershelp similarity, in code points. */
export function similarity(a: string, b: string): number {
  const left = Array.from(a);
  const right = Array.from(b);
  const total = left.length + right.length;
  return total === 0 ? 1 : (2 * countMatching(left, right)) / total;
}

function countMatching(a: string[], b: string[]): number {
  const { inA, inB, length } = longestCommonBlock(a, b);
  if (length === 0) return 0;
  const before = countMatching(a.slice(0, inA), b.slice(0, inB));
  const after = countMatching(a.slice(inA + length), b.slice(inB + length));
  return before + length + after;
}

function longestCommonBlock(
  a: string[],
  b: string[],
): { inA: number; inB: number; length: number } {
  let best = { inA: 0, inB: 0, length: 0 };
  let previous = new Uint32Array(b.length + 1);
  let current = new Uint32Array(b.length + 1);
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      const length = a[i] === b[j] ? (previous[j] ?? 0) + 1 : 0;
      current[j + 1] = length;
      if (length > best.length) best = { inA: i + 1 - length, inB: j + 1 - length, length };
    }
    [previous, current] = [current, previous];
  }
  return best;
}
