import { packageName } from '../fields.ts';
import { showValue } from '../json-value.ts';
import { didYouMean, type Suggester } from '../suggest.ts';
import { PLACEHOLDERS } from '../task/placeholders.ts';
import { LineFault, type Token } from './tokens.ts';

const UNIT_MS = new Map([
  ['ms', 1],
  ...['s', 'sec', 'second', 'seconds', '秒'].map((unit): [string, number] => [unit, 1000]),
  ...['m', 'min', 'minute', 'minutes'].map((unit): [string, number] => [unit, 60_000]),
]);
const LONGEST_MS = 24 * 3_600_000;

/** Case, width and the choice of hyphen or underscore do not count in the format's own words. */
export function keywordOf({ text, isQuoted }: Token): string {
  return isQuoted ? '' : text.normalize('NFKC').toLowerCase().replaceAll('-', '_');
}

/** The parameters that a recipe declares. */
export interface Declared {
  names: ReadonlySet<string>;
  suggest: Suggester;
}

/** Takes a line apart from left to right. Whatever does not fit throws a `LineFault`. */
export class LineReader {
  /** The keywords that could have stood at this place. */
  #offered: string[] = [];
  #at = 1;

  /** @param usage How the line's verb is written. */
  constructor(
    private readonly tokens: Token[],
    private readonly usage: string,
    private readonly params: Declared,
  ) {}

  /** Whether a text comes next, and not the end or one of these keywords. */
  hasText(...keywords: string[]): boolean {
    const token = this.tokens[this.#at];
    return token !== undefined && !keywords.includes(keywordOf(token));
  }

  /** Takes one of these keywords, if it comes next. */
  keyword<Word extends string>(...words: Word[]): Word | undefined {
    const token = this.tokens[this.#at];
    const word = token && words.find((each) => each === keywordOf(token));
    if (word) this.#take('a word');
    else this.#offered.push(...words);
    return word;
  }

  choice<Word extends string>(words: readonly Word[]): Word {
    const word = this.keyword(...words);
    if (word) return word;
    const wanted = `one of ${words.join(', ')}`;
    const { text, column } = this.#take(wanted);
    throw new LineFault(`${showValue(text)} is not ${wanted}.${didYouMean(text, words)}`, column);
  }

  /** As written: it may be empty, and parameters mean nothing in it. */
  literal(what: string): string {
    return this.#take(what).text;
  }

  text(what: string): string {
    const { text, column } = this.#take(what);
    if (text.trim() === '') throw new LineFault(`This is empty. Give ${what}.`, column);
    const { names, suggest } = this.params;
    for (const [, escape, name = ''] of text.matchAll(PLACEHOLDERS)) {
      if (escape || names.has(name)) continue;
      const remedy = suggest(name, names) || ` Add the line: param ${name} "its default"`;
      throw new LineFault(
        `The recipe has no parameter "${name}".${remedy}`,
        column,
        'unknown-param',
      );
    }
    return text;
  }

  package(): string {
    const text = this.text("the app's package");
    if (text.includes('${') || (text.includes('.') && packageName.safeParse(text).success))
      return text;
    throw this.fault(`${showValue(text)} is no package name, such as com.example.game.`);
  }

  count(least: number, most: number): number {
    const text = keywordOf(this.#take('a number'));
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw this.fault(`Give a whole number from ${least} to ${most} here.`);
  }

  /** In milliseconds. */
  duration(): number {
    const { text } = this.#take('a time, such as 3s');
    const [, amount, joined] =
      /^(\d+(?:\.\d+)?)(\D*)$/.exec(text.normalize('NFKC').toLowerCase()) ?? [];
    const unit = joined === '' ? this.keyword(...UNIT_MS.keys()) : joined;
    const ms = Math.round(Number(amount) * (UNIT_MS.get(unit ?? '') ?? NaN));
    if (ms > 0 && ms <= LONGEST_MS) return ms;
    throw this.fault(`${showValue(text)} is no time. Write it as 500ms, 3s or 2m, up to a day.`);
  }

  /** A fault of what was taken last. */
  fault(message: string): LineFault {
    return new LineFault(message, this.tokens[this.#at - 1]?.column ?? 1, 'invalid-value');
  }

  end(): void {
    const token = this.tokens[this.#at];
    if (!token) return;
    const remedy = didYouMean(token.text, this.#offered) || this.#hint(token);
    throw new LineFault(`${showValue(token.text)} has no meaning here.${remedy}`, token.column);
  }

  #hint(stray: Token): string {
    const before = this.tokens[this.#at - 1];
    if (this.#at === 2 && before && !before.isQuoted && this.usage.includes(' "')) {
      return /^\d+(,\d+|\d)$/.test(before.text + stray.text)
        ? ' A recipe has no coordinates: name the text that is there.'
        : ' Put a text of several words in quotes.';
    }
    return ` Write: ${this.usage}`;
  }

  #take(what: string): Token {
    const token = this.tokens[this.#at];
    if (!token) {
      const column = this.tokens.at(-1)?.column ?? 1;
      throw new LineFault(`This needs ${what}. Write: ${this.usage}`, column, 'missing');
    }
    this.#at++;
    this.#offered = [];
    return token;
  }
}
