import { Parser } from 'htmlparser2';
import { PlayproofError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';

// Android's SharedPreferences files.

export const PREFERENCE_TYPES = ['string', 'boolean', 'int', 'long', 'float', 'set'] as const;
export type PreferenceType = (typeof PREFERENCE_TYPES)[number];
export type PreferenceValue = string | number | boolean | string[];

export interface Preference {
  key: string;
  /** The name of its element, which is one of `PreferenceType` in any file that Android wrote. */
  type: string;
  /** A number that JSON cannot hold exactly is given as text. */
  value: PreferenceValue | null;
  /** Its XML, so that changing one preference leaves the others as they were. */
  source: string;
}

const WHOLE_BITS = { int: 32, long: 64 };
const LARGEST_FLOAT = 3.4e38;

export function parsePreferences(xml: string, file: string): Preference[] {
  const preferences: Preference[] = [];
  const open: { attributes: Record<string, string>; start: number; text: string }[] = [];
  let members: string[] = [];
  const parser = new Parser(
    {
      onopentag(_name, attributes) {
        if (open.length === LIMITS.nesting) throw notWhole(file);
        open.push({ attributes, start: parser.startIndex, text: '' });
      },
      ontext(text) {
        const element = open.at(-1);
        if (element) element.text += text;
      },
      onclosetag(type) {
        const element = open.pop();
        if (element && open.length === 2) members.push(element.text);
        if (!element || open.length !== 1) return;
        const { attributes, text, start } = element;
        const value = type === 'set' ? members : valueOf(type, attributes.value ?? text);
        const source = xml.slice(start, parser.endIndex + 1);
        preferences.push({ key: attributes.name ?? '', type, value, source });
        members = [];
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  // The parser forgives a file that is cut short, and writing it back would hide the damage.
  if (/(<\/map>|<map\s*\/>)\s*$/.test(xml)) return preferences;
  throw notWhole(file);
}

function notWhole(file: string): PlayproofError {
  const message = `${file} is not a whole preferences file. Read it as a plain file.`;
  return new PlayproofError('action-failed', message);
}

/** The file with one preference set, or with null removed. An existing one keeps its type. */
export function withPreference(
  preferences: Preference[],
  { key, value, type }: { key: string; value: PreferenceValue | null; type?: PreferenceType },
): string {
  const sources = new Map(preferences.map((each) => [each.key, each.source]));
  const known = preferences.find((each) => each.key === key && each.value !== null)?.type;
  if (value === null) sources.delete(key);
  else sources.set(key, elementOf(key, type ?? known ?? typeOf(value), value));
  const lines = [...sources.values()].map((source) => `    ${source}\n`).join('');
  return `<?xml version='1.0' encoding='utf-8' standalone='yes' ?>\n<map>\n${lines}</map>\n`;
}

function valueOf(type: string, text: string): Preference['value'] {
  const number = Number(text);
  if (type === 'boolean') return text === 'true';
  if (type === 'int' || type === 'long') return Number.isSafeInteger(number) ? number : text;
  if (type === 'float') return Number.isFinite(number) ? number : text;
  return type === 'null' ? null : text;
}

function typeOf(value: PreferenceValue): PreferenceType {
  if (typeof value === 'number') return Number.isInteger(value) ? 'int' : 'float';
  if (typeof value === 'boolean') return 'boolean';
  return typeof value === 'string' ? 'string' : 'set';
}

function elementOf(key: string, type: string, value: PreferenceValue): string {
  const name = `name="${escape(key)}"`;
  if (type === 'string' && typeof value === 'string') {
    return `<string ${name}>${escape(value)}</string>`;
  }
  if (type === 'set' && Array.isArray(value)) {
    return `<set ${name}>${value.map((each) => `<string>${escape(each)}</string>`).join('')}</set>`;
  }
  if (fitsAttribute(type, value)) return `<${type} ${name} value="${String(value)}" />`;
  // An app crashes on reading a preference of the wrong type.
  const message = `"${key}" is of type ${type}, which cannot hold ${JSON.stringify(value).slice(0, 100)}. Give such a value, or another type.`;
  throw new PlayproofError('bad-argument', message);
}

function fitsAttribute(type: string, value: PreferenceValue): boolean {
  if (type === 'boolean') return typeof value === 'boolean';
  if (type === 'float') return typeof value === 'number' && Math.abs(value) <= LARGEST_FLOAT;
  if (type !== 'int' && type !== 'long') return false;
  const isWhole =
    typeof value === 'string' ? /^-?\d{1,19}$/.test(value) : Number.isSafeInteger(value);
  return (
    isWhole && BigInt.asIntN(WHOLE_BITS[type], BigInt(String(value))) === BigInt(String(value))
  );
}

function escape(text: string): string {
  return text.replace(
    /[&<>"]|(?=\p{ASCII})\p{Cc}/gu,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}
