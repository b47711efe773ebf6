import { distance } from 'fastest-levenshtein';

/** What OCR reads in place of a letter. */
const LOOKALIKES: Record<string, string> = {
  a: '[a@]',
  e: '[ec]',
  g: '[g9q]',
  i: '[il1|!]',
  l: '[li1|!]',
  m: '(?:m|rn)',
  o: '[o0]',
  s: '[s5]',
  u: '[uv]',
  ' ': '[^a-z0-9]{0,2}',
};

/** Shorter words are one slip away from too many others. */
const LEAST_FUZZY_LETTERS = 6;
/** Real words that are one slip away from a word of warning. */
const INNOCENT = new Set(['remote', 'deplete', 'recharged', 'filling', 'killing', 'willing']);

export interface Entries {
  /** Whole words. A `*` at either end lets the word run on, as it does where OCR drops a space. */
  en: string[];
  /** A pattern, in both scripts. Chinese has no spaces, so it matches anywhere. */
  zh: RegExp;
}

/** Words of one meaning, found in labels and ids however OCR has misread them. */
export class Vocabulary {
  readonly #english: RegExp;
  readonly #longWords: string[];

  constructor(private readonly entries: Entries) {
    this.#english = new RegExp(entries.en.map(patternOf).join('|'));
    this.#longWords = entries.en
      .map((entry) => entry.replaceAll('*', ''))
      .filter((word) => word.length >= LEAST_FUZZY_LETTERS && !word.includes(' '));
  }

  isIn(text: string): boolean {
    const plain = text.normalize('NFKC');
    if (this.entries.zh.test(plain.replace(/\s+/g, ''))) return true;
    // A capital within a word begins the next word of an id, or is a misread "l".
    const readings = [plain, plain.replace(/([a-z])([A-Z])/g, '$1 $2')];
    return readings
      .map((reading) => reading.toLowerCase())
      .some((reading) => this.#english.test(reading) || this.#hasNearMiss(reading));
  }

  #hasNearMiss(text: string): boolean {
    return (text.match(/[a-z0-9]{5,}/g) ?? []).some(
      (word) => !INNOCENT.has(word) && this.#longWords.some((long) => distance(word, long) <= 1),
    );
  }
}

function patternOf(entry: string): string {
  const letters = Array.from(entry.replaceAll('*', ''), (letter) => LOOKALIKES[letter] ?? letter);
  const start = entry.startsWith('*') ? '' : '(?<![a-z])';
  const end = entry.endsWith('*') ? '' : '(?![a-z])';
  return start + letters.join('') + end;
}
