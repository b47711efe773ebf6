import { isObject } from '../../model/json-value.ts';
import { conceal, STARS } from '../../model/secrets.ts';
import { isSecretName } from '../../model/task/parameters.ts';

const MOST = { characters: 300, items: 20, depth: 6 };

/** How typed text is sent: to scrcpy, and to the shell. The group is what may be shown. */
const TYPING = /^(\{"type":"(?:text|paste)","text":|exec:'input' 'text' ).*/s;

/** A call's arguments, short enough for a log, and without its secrets. */
export function abridge(value: unknown, secrets: string[], depth = 0): unknown {
  if (typeof value === 'string') return abridgeText(value, secrets);
  if (value instanceof Uint8Array) return `${value.length} bytes`;
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MOST.depth) return '…';

  const inner = (item: unknown): unknown => abridge(item, secrets, depth + 1);
  if (Array.isArray(value)) {
    const rest = value.length - MOST.items;
    return [...value.slice(0, MOST.items).map(inner), ...(rest > 0 ? [`… ${rest} more`] : [])];
  }
  const entries = Object.entries(value)
    .slice(0, MOST.items)
    .map(([key, item]) => [
      abridgeText(key, []),
      inner(key === 'params' ? withoutSecretParams(item) : item),
    ]);
  return Object.fromEntries(entries);
}

/** Text is typed in pieces and with escapes, so a call that has secrets shows none of its typing. */
export function concealRequest(request: string, secrets: string[]): string {
  if (secrets.length === 0) return request;
  return conceal(request.replace(TYPING, `$1${STARS}`), secrets);
}

function abridgeText(text: string, secrets: string[]): string {
  if (secrets.includes(text)) return STARS;
  const shown = conceal(text, secrets);
  if (shown.length <= MOST.characters) return shown;
  return `${shown.slice(0, MOST.characters)}… (${text.length} characters)`;
}

function withoutSecretParams(params: unknown): unknown {
  if (!isObject(params)) return params;
  const entries = Object.entries(params);
  return Object.fromEntries(entries.map(([key, item]) => [key, isSecretName(key) ? STARS : item]));
}
