import { occurInOrder } from './text-match.ts';

/** With every word of a query there, a score is at least this. */
export const ALL_WORDS_SCORE = 0.8;

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
/** Scripts without spaces count a word for each character. */
const WORD = new RegExp(String.raw`${UNSPACED}|(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])+`, 'gu');
const PHRASE = new RegExp(`${UNSPACED}{2,}`, 'gu');
/** "2-1" and "1.5" are one number each. */
const NUMBER = /\d+(?:[-.:]\d+)*/g;
const LONGEST_RUN = 6;

/**
 * How well a list's row, or a song, answers a query, from 0 to 1. Words count only when whole, as
 * "Nights" is another song than "Lights". Words of the title that were not asked for cost a little.
 * @param texts The title first.
 */
export function scoreQuery(query: string, texts: string[]): number {
  if (!occurInOrder(numbersOf(query), texts.flatMap(numbersOf))) return 0;
  const offered = new Set(texts.flatMap(wordsOf));
  for (const character of strayCharacters(query, texts)) offered.delete(character);
  // As in "Tides by Mira Vale".
  const asked = wordsOf(query).filter((word, at) => word !== 'by' || at === 0 || offered.has(word));
  const found = new Set<number>();
  const used = new Set<string>();
  for (const start of asked.keys()) {
    // OCR drops spaces, so several words may have become one.
    for (let end = start + 1; end <= Math.min(asked.length, start + LONGEST_RUN); end++) {
      const run = asked.slice(start, end).join('');
      if (!offered.has(run)) continue;
      used.add(run);
      for (let at = start; at < end; at++) found.add(at);
    }
  }
  const lacksNumber = asked.some((word, at) => !found.has(at) && /\p{N}/u.test(word));
  if (found.size === 0 || lacksNumber) return 0;

  const title = wordsOf(texts[0] ?? '');
  const titleShare = title.filter((word) => used.has(word)).length / Math.max(title.length, 1);
  return (found.size / asked.length) ** 2 * (ALL_WORDS_SCORE + (1 - ALL_WORDS_SCORE) * titleShare);
}

/** Those that the texts have, if at all, only in another word: beside neither of their neighbours. */
function strayCharacters(query: string, texts: string[]): string[] {
  const shown = texts.map((text) => wordsOf(text).join('')).join(' ');
  return (query.match(PHRASE) ?? []).flatMap((phrase) =>
    wordsOf(phrase).filter((character, at, all) => {
      const pairs = [`${all[at - 1] ?? '\0'}${character}`, `${character}${all[at + 1] ?? '\0'}`];
      return !pairs.some((pair) => shown.includes(pair));
    }),
  );
}

function numbersOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .replace(/\p{Pd}/gu, '-')
      .match(NUMBER) ?? []
  );
}

function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
  return plain.normalize('NFC').toLowerCase().match(WORD) ?? [];
}
