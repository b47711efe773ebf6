import { isObject, type JsonObject } from '../../model/json-value.ts';
import { formatPath, type JsonPath } from '../../model/problem.ts';

/** A reply is sent both as text and as data, and some clients refuse over 1 MB in all. */
const MOST_REPLY_BYTES = 400_000;

interface Part {
  owner: JsonObject | unknown[];
  key: string | number;
  path: JsonPath;
  size: number;
}

/**
 * Halves the largest list or text until the reply fits. An object then names what was cut, in
 * `truncated_fields`, and a bare list ends with `{truncated: true}`, or a list of names with "…".
 */
export function fitReply(reply: unknown, mostBytes = MOST_REPLY_BYTES): unknown {
  if (bytesOf(reply) <= mostBytes) return reply;
  const root: unknown[] = [JSON.parse(JSON.stringify(reply))];
  const cut = new Set<string>();
  while (bytesOf(root) > mostBytes) {
    const { owner, key, path } = largestIn({ owner: root, key: 0, path: [], size: bytesOf(root) });
    Reflect.set(owner, key, halved(Reflect.get(owner, key)));
    cut.add(formatPath(path));
  }
  const [fitted] = root;
  if (Array.isArray(fitted)) {
    const mark = typeof fitted[0] === 'string' ? '…' : { truncated: true };
    return [...(fitted as unknown[]), mark];
  }
  return isObject(fitted) ? { ...fitted, truncated_fields: [...cut] } : fitted;
}

/** It stops at a list or a table, unless one member is most of it. */
function largestIn(part: Part): Part {
  const value: unknown = Reflect.get(part.owner, part.key);
  if (!isObject(value) && !Array.isArray(value)) return part;
  const shrinkable = Object.entries(value).filter(([, member]) => canShrink(member));
  const members = shrinkable.map(([name, member]): Part => {
    const key = Array.isArray(value) ? Number(name) : name;
    return { owner: value, key, path: [...part.path, key], size: bytesOf(member) };
  });
  const [largest] = members.sort((a, b) => b.size - a.size);
  const share = Array.isArray(value) ? 1 / 2 : 1 / 50;
  return largest && largest.size > share * part.size ? largestIn(largest) : part;
}

function canShrink(value: unknown): boolean {
  if (typeof value === 'string') return value !== '';
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function halved(value: unknown): unknown {
  if (isObject(value)) return Object.fromEntries(firstHalf(Object.entries(value)));
  if (typeof value === 'string') return value.slice(0, value.length / 2);
  return Array.isArray(value) ? firstHalf(value) : null;
}

function firstHalf<Item>(items: Item[]): Item[] {
  return items.slice(0, items.length / 2);
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}
