import { entryOf } from '../../base/maps.ts';
import type { Script, TextSweep } from '../../model/task/text-sweep.ts';
import { normalizeText } from '../../model/text-match.ts';

export interface TextFault {
  kind: 'raw_key' | 'placeholder' | 'null_value' | 'wrong_script';
  /** The part of the line that is at fault. */
  token: string;
  script?: Script;
}

/** A line of text. One from a UI dump has no `confidence`, as it is known exactly. */
export interface Wording {
  text: string;
  confidence?: number;
}

const PLACEHOLDERS = [
  // {0}, {1:N0}, {name}, {{name}} and ${name}
  /\$?\{\{?\s?(?:\d{1,2}(?:[,:][^{}]{1,12})?|[a-z_][\w.]{0,39})\s?\}\}?/gi,
  // %s, %1$d and %.2f. After a digit, or before a letter, it is a percentage that lost its space.
  /(?<![\d%])%(?:\d\$)?(?:0?\d?(?:\.\d)?l{0,2}[df]|[s@])(?![a-z])/g,
];
/** OCR drops spaces, so these count beside any letter that could not be part of the same word. */
const NULL_VALUES = /(?<![a-z])(?:null|undefined)(?![a-z])|NaN(?![A-Z][a-z])|\[object ?Object\]/g;

const IDENTIFIER = /[a-z][a-z\d]*(?:[_.]+[a-z\d]+)+/gi;
/** Two words are a key only with one of these, since players name themselves "dark_knight". */
const KEY_WORDS =
  /^(?:btn|button|txt|text|str|string|lbl|label|ui|loc|lang|key|msg|tips?|title|desc|name|id)\d*$/i;
const ADDRESS_OR_FILE =
  /^(?:www|com|org|net)\.|\.(?:com|net|org|io|gg|cn|jp|kr|co|uk|de|app|dev|tv|png|jpe?g|mp[34]|txt|pdf|zip|apk)$/i;

/** How many letters in a row count. OCR reads an icon as one ideograph, and games say "HP" in any language. */
const SCRIPT_RUNS: Record<Script, RegExp> = {
  han: /\p{sc=Han}{2,}/u,
  kana: /[\p{sc=Hiragana}\p{sc=Katakana}]{2,}/u,
  hangul: /\p{sc=Hangul}{2,}/u,
  cyrillic: /\p{sc=Cyrillic}{3,}/u,
  latin: /\p{sc=Latin}{4,}/u,
};
/** Ornaments are read as letters too, but never surely. */
const SURELY_READ = 0.9;

/** What is wrong with one line, apart from what the task has said to ignore. */
export function faultsIn(
  line: Wording,
  { rule_out, ignore }: Omit<TextSweep, 'severity'>,
): TextFault[] {
  const whole = line.text.normalize('NFKC');
  const text = withoutIgnored(whole, ignore);
  const matches = (pattern: RegExp): string[] => text.match(pattern) ?? [];
  const as = (kind: TextFault['kind']) => (token: string) => ({ kind, token });

  const unfilled = [
    ...PLACEHOLDERS.flatMap(matches).map(as('placeholder')),
    ...matches(NULL_VALUES).map(as('null_value')),
  ];
  // A placeholder's name looks like a key, and both are Latin, so only the first kind is told.
  if (unfilled.length > 0) return unfilled;
  const keys = keysIn(text).map(as('raw_key'));
  if (keys.length > 0 || (line.confidence ?? 1) < SURELY_READ) return keys;
  const script = rule_out.find((each) => SCRIPT_RUNS[each].test(text));
  return script ? [{ kind: 'wrong_script', token: whole, script }] : [];
}

function keysIn(text: string): string[] {
  if (/@|:\/\//.test(text)) return [];
  return (text.match(IDENTIFIER) ?? []).filter((token) => {
    const words = token.split(/[_.]+/).filter((word) => /[a-z]{2}/i.test(word));
    if (words.length < 2 || ADDRESS_OR_FILE.test(token)) return false;
    const isShouted = token === token.toUpperCase();
    // A sentence whose space OCR has dropped goes on with a capital.
    if (!token.includes('_') && (isShouted || /\.[A-Z]/.test(token))) return false;
    return words.length > 2 || isShouted || words.some((word) => KEY_WORDS.test(word));
  });
}

const normalizedLists = new WeakMap<string[], string[]>();

/** An ignored name must not excuse the rest of its line. */
function withoutIgnored(text: string, ignore: string[]): string {
  const entries = entryOf(normalizedLists, ignore, () => ignore.map(normalizeText).filter(Boolean));
  const shown = normalizeText(text);
  return entries
    .filter((entry) => shown.includes(entry))
    .reduce((rest, entry) => rest.replace(withAnySpaces(entry), ' '), text);
}

function withAnySpaces(text: string): RegExp {
  const letters = Array.from(text, (letter) => letter.replace(/[$()*+.?[\\\]^{|}]/, '\\$&'));
  return new RegExp(letters.join('\\s*'), 'giu');
}

export function describeFault({ kind, token, script }: TextFault, line: string): string {
  const where = token === line.normalize('NFKC') ? '' : ` in "${line}"`;
  switch (kind) {
    case 'raw_key':
      return `A raw string key shows: "${token}"${where}`;
    case 'placeholder':
      return `A placeholder was not filled in: "${token}"${where}`;
    case 'null_value':
      return `A missing value shows as "${token}"${where}`;
    case 'wrong_script':
      return `"${token}" is in a script that this build rules out (${script})`;
  }
}

/** A warning, where a script is ruled out that the default OCR could never report. */
export function scriptsBeyondPpOcr(sweep: TextSweep | undefined): string | undefined {
  const unread = sweep?.rule_out.filter((script) => script !== 'han' && script !== 'latin') ?? [];
  if (unread.length === 0) return undefined;
  return `The default OCR cannot read ${unread.join(' or ')}, so the text sweep finds that only in Android's own views.`;
}
