import { findNodeAtLocation, getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import { isObject, type JsonObject } from '../json-value.ts';
import type { JsonPath } from '../problem.ts';
import { formatValue, styleOf } from './json-format.ts';
import { type Renames, rewriteJson } from './json-rewrite.ts';

/** A change to a file's text. Comments, key order and unknown keys outlive it. */
export type TextEdit = (text: string) => string;

export type RenameKey = (owner: JsonObject, from: string, to: string) => void;

/** Lets `change` alter the data, and writes that back. Text that does not parse is left alone. */
export function editJson(
  text: string,
  change: (root: JsonObject, rename: RenameKey) => void,
): string {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const value: unknown = root && getNodeValue(root);
  if (!root || errors.length > 0 || !isObject(value)) return text;

  const renames: Renames = new Map();
  change(value, (owner, from, to) => {
    put(owner, to, owner[from]);
    delete owner[from];
    renames.set(owner, (renames.get(owner) ?? new Map<string, string>()).set(from, to));
  });
  return rewriteJson(text, root, value, renames);
}

/** Sets the value at `path`, making what is missing on the way. Undefined removes it. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  return editJson(text, (root) => assign(root, path, value));
}

/** Puts the value at `path` inside a new one. Its text moves as it is, comments and all. */
export function wrapValue(text: string, path: JsonPath, wrap: (inner: unknown) => unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, path);
  if (!node) return text;

  const style = styleOf(text);
  const source = text.slice(node.offset, node.offset + node.length);
  const indentAt = (within: string, offset: number): string =>
    /^[ \t]*/.exec(within.slice(within.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  const indent = indentAt(text, node.offset);
  // Too long for any line, so that the wrapper is laid out over several.
  const mark = '\uE000'.repeat(200);
  const wrapper = formatValue(
    wrap(mark),
    Math.round(indent.length / style.indentStep.length),
    style,
  );
  const deeper = indentAt(wrapper, wrapper.indexOf(mark)).slice(indent.length);
  const wrapped = wrapper.replace(`"${mark}"`, () => source.replaceAll('\n', `\n${deeper}`));
  return text.slice(0, node.offset) + wrapped + text.slice(node.offset + node.length);
}

/** `setValue` on data. */
export function assign(owner: object, [step, ...rest]: JsonPath, value: unknown): void {
  if (step === undefined) return;
  if (rest.length === 0) {
    if (value !== undefined) put(owner, step, value);
    else if (Array.isArray(owner)) owner.splice(Number(step), 1);
    else Reflect.deleteProperty(owner, step);
    return;
  }

  const child: unknown = Object.hasOwn(owner, step) ? Reflect.get(owner, step) : undefined;
  if (typeof child === 'object' && child !== null) return assign(child, rest, value);
  if (value === undefined) return;
  const made = typeof rest[0] === 'number' ? [] : {};
  put(owner, step, made);
  assign(made, rest, value);
}

/** Plain assignment would take a key named "__proto__" for something else. */
function put(owner: object, key: string | number, value: unknown): void {
  Object.defineProperty(owner, key, {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
}
