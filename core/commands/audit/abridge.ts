import { isObject, textIn } from '../../model/json-value.ts';
import { conceal, STARS } from '../../model/secrets.ts';
import { isSecretName } from '../../model/task/parameters.ts';

const MOST = { characters: 300, items: 20, depth: 6, inAll: 4000 };

/** How typed text is sent: to scrcpy, and to the shell. The group is what may be shown. */
const TYPING = /^(\{"type":"(?:text|paste)","text":|exec:'input' 'text' ).*/s;

/** Short enough that a few calls cannot push all others out of the audit. */
export function abridgeArguments(given: unknown, secrets: string[]): unknown {
  const abridged = abridge(given, secrets);
  const json = JSON.stringify(abridged) ?? '';
  return json.length <= MOST.inAll ? abridged : `${json.slice(0, MOST.inAll)}…`;
}

/** A value with each of its parts cut short, and without its secrets. */
export function abridge(value: unknown, secrets: string[], depth = 0): unknown {
  if (typeof value === 'string') return abridgeText(value, secrets);
  if (typeof value === 'number' && secrets.includes(String(value))) return STARS;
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
    .map(([key, item]) => [abridgeText(key, []), inner(withoutRisks(key, item))]);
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

/** A task's text may hold a password, as a parameter's default or as a step. */
function withoutRisks(key: string, value: unknown): unknown {
  if (key === 'params') return withoutSecretParams(value);
  const isDocument =
    key.endsWith('_json') || key === 'content' || (key === 'text' && /\n/.test(textIn(value)));
  return isDocument ? `(${JSON.stringify(value)?.length} characters)` : value;
}

function withoutSecretParams(params: unknown): unknown {
  if (!isObject(params)) return params;
  const entries = Object.entries(params);
  return Object.fromEntries(entries.map(([key, item]) => [key, isSecretName(key) ? STARS : item]));
}

/** The values of these keys, at any depth that is shown, but for what a `target` is selected by. */
export function textsUnder(keys: string[], value: unknown, depth = 0): string[] {
  if (typeof value !== 'object' || value === null || depth === MOST.depth) return [];
  return Object.entries(value)
    .slice(0, MOST.items)
    .flatMap(([key, item]) => {
      if (keys.includes(key) && typeof item !== 'object') return [String(item)];
      return key === 'target' ? [] : textsUnder(keys, item, depth + 1);
    });
}
