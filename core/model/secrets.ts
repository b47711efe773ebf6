import { isObject } from './json-value.ts';

// Reports are sent on, so the values of a task's secret params are starred out of them.

export const STARS = '***';
/** A shorter secret is part of too many numbers and words to be sought in other texts. */
const LEAST_LENGTH = 4;
/** How `showValue` ends a long text, and the most that it shows of one. */
const CUT_SHORT = '...';
const MOST_SHOWN = 60;
/** The fields of an event that may quote the task or the screen. The others name things. */
const PROSE = new Set(
  'does error extra instruction marks message reason stderr stdout text'.split(' '),
);
/** Within those, the fields whose values are ours. */
const OUR_WORDS = new Set(['kind']);

/** For a text that is known to be made of the task's params. */
export function starOut(text: string, secrets: string[]): string {
  // Longest first, or what is left of a secret that holds another would show.
  return secrets
    .toSorted((a, b) => b.length - a.length)
    .reduce((shown, secret) => shown.replaceAll(secret, STARS), text);
}

/** For any other text, which may have a secret in quotes, or the start of one. */
export function conceal(text: string, secrets: string[]): string {
  const forms = secrets
    .filter((secret) => secret.length >= LEAST_LENGTH)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), asInXml(secret)]);
  const beginnings = text.includes(CUT_SHORT) ? forms.flatMap(beginningsOf) : [];
  return starOut(text, [...forms, ...beginnings]);
}

/** A copy of an event, with the secrets concealed in its prose. */
export function concealInEvent<Event>(event: Event, secrets: string[]): Event {
  const visit = (value: unknown, isProse: boolean): unknown => {
    if (typeof value === 'string') return isProse ? conceal(value, secrets) : value;
    if (Array.isArray(value)) return value.map((item) => visit(item, isProse));
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      OUR_WORDS.has(key) ? item : visit(item, isProse || PROSE.has(key)),
    ]);
    return Object.fromEntries(entries);
  };
  return secrets.length > 0 ? (visit(event, false) as Event) : event;
}

function beginningsOf(secret: string): string[] {
  const count = Math.min(secret.length, MOST_SHOWN) - LEAST_LENGTH;
  return Array.from(
    { length: count },
    (_, more) => secret.slice(0, LEAST_LENGTH + more) + CUT_SHORT,
  );
}

const XML_ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

function asInXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => XML_ENTITIES[character] ?? character);
}
