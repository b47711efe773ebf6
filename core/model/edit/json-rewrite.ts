import { getNodeValue, type Node } from 'jsonc-parser';
import { isObject, type JsonObject, sameJson } from '../json-value.ts';
import { formatInline, formatKey, formatValue, styleOf, type TextStyle } from './json-format.ts';

/** Keys that have changed their names, new by old, for each object that has any. */
export type Renames = Map<JsonObject, Map<string, string>>;

/** A member of an object or list, with the white space and comments that belong to it. */
interface Member {
  lead: string;
  body: string;
  trail: string;
}

const COMMENT = String.raw`//[^\r\n]*(?![^\r\n])|/\*(?:(?!\*/)[^])*\*/`;
/** What follows a member: its comma, and then a comment that ends its line. */
const AFTER_MEMBER = new RegExp(
  String.raw`^(?:((?:\s|${COMMENT})*?)(,))?((?:[ \t]*(?:${COMMENT}))+(?=[ \t]*[\r\n]))?`,
);

/** Makes a JSON text say `value`, and changes no more of it than that takes. */
export function rewriteJson(text: string, root: Node, value: unknown, renames: Renames): string {
  const body = new Rewriter(text, renames).rewrite(root, value, 0);
  return text.slice(0, root.offset) + body + text.slice(endOf(root));
}

class Rewriter {
  readonly #style: TextStyle;

  constructor(
    private readonly text: string,
    private readonly renames: Renames,
  ) {
    this.#style = styleOf(text);
  }

  rewrite(node: Node, value: unknown, depth: number, room = 0): string {
    if (node.children?.length) {
      if (node.type === 'object' && isObject(value)) return this.#object(node, value, depth);
      if (node.type === 'array' && Array.isArray(value)) return this.#list(node, value, depth);
    }
    const isSame = sameJson(getNodeValue(node), value);
    return isSame ? this.#source(node) : formatValue(value, depth, this.#style, room);
  }

  #object(node: Node, value: JsonObject, depth: number): string {
    const properties = node.children ?? [];
    const renamed = this.renames.get(value);
    const keyOf = (property: Node): string => String(property.children?.[0]?.value);
    const lastWithKey = new Map(properties.map((property) => [keyOf(property), property]));
    const kept = new Set<string>();

    const bodies = properties.map((property) => {
      const [keyNode, valueNode] = property.children ?? [];
      const key = renamed?.get(keyOf(property)) ?? keyOf(property);
      if (!keyNode || !valueNode || !Object.hasOwn(value, key) || value[key] === undefined)
        return null;
      kept.add(key);
      const name = key === keyOf(property) ? this.#source(keyNode) : JSON.stringify(key);
      const colon = this.text.slice(endOf(keyNode), valueNode.offset);
      // Of two members with one key only the last counts, so the first is left for its author.
      const isShadowed = lastWithKey.get(keyOf(property)) !== property;
      const item = isShadowed
        ? this.#source(valueNode)
        : this.rewrite(valueNode, value[key], depth + 1, name.length + colon.length);
      return name + colon + item;
    });
    const added = Object.keys(value)
      .filter((key) => !kept.has(key) && value[key] !== undefined)
      .map((key) => this.#fresh(node, formatKey(key), value[key], depth));
    return this.#join(node, bodies, added, depth);
  }

  /** Items keep their places, but where some were removed the others keep their comments. */
  #list(node: Node, values: unknown[], depth: number): string {
    const items = node.children ?? [];
    let next = 0;
    const bodies = items.map((item, index) => {
      const mayDrop = items.length - index > values.length - next;
      if (mayDrop && !sameJson(getNodeValue(item), values[next])) return null;
      return this.rewrite(item, values[next++], depth + 1);
    });
    const added = values.slice(next).map((value) => this.#fresh(node, '', value, depth));
    return this.#join(node, bodies, added, depth);
  }

  #fresh(container: Node, key: string, value: unknown, depth: number): string {
    if (!this.#isMultiline(container)) return key + formatInline(value);
    return key + formatValue(value, depth + 1, this.#style, key.length);
  }

  /** `bodies` has each old member's new text, or null for one that goes. */
  #join(container: Node, bodies: (string | null)[], added: string[], depth: number): string {
    const { members, tail, endsWithComma } = this.#split(container);
    if (added.length === 0 && members.every(({ body }, index) => body === bodies[index])) {
      return this.#source(container);
    }

    const { newline, indentStep } = this.#style;
    const lastIndent = /[\r\n]([ \t]*)$/.exec(members.at(-1)?.lead ?? '')?.[1];
    const lead = this.#isMultiline(container)
      ? newline + (lastIndent ?? indentStep.repeat(depth + 1))
      : ' ';
    const result = [
      ...members.flatMap((member, index) => {
        const body = bodies[index];
        return typeof body === 'string' ? [{ ...member, body }] : [];
      }),
      ...added.map((body) => ({ lead, body, trail: '' })),
    ];
    if (result[0]?.lead === ' ' && members[0]?.lead === '') result[0].lead = '';

    const inside = result.map(({ lead: before, body, trail }, index) => {
      const next = result[index + 1];
      // A line comment must not swallow whatever has come to follow it.
      const needsBreak = trail.includes('//') && !/^[ \t]*[\r\n]/.test(next?.lead ?? tail);
      return (
        before + body + (next || endsWithComma ? ',' : '') + trail + (needsBreak ? newline : '')
      );
    });
    const end = result.length === 0 && tail.trim() === '' ? '' : tail;
    const [open, close] = container.type === 'array' ? '[]' : '{}';
    return open + inside.join('') + end + close;
  }

  #split(container: Node): { members: Member[]; tail: string; endsWithComma: boolean } {
    const children = container.children ?? [];
    let position = container.offset + 1;
    let endsWithComma = false;
    const members = children.map((child, index) => {
      const lead = this.text.slice(position, child.offset);
      const gap = this.text.slice(
        endOf(child),
        children[index + 1]?.offset ?? endOf(container) - 1,
      );
      const [taken = '', beforeComma = '', comma, trail = ''] = AFTER_MEMBER.exec(gap) ?? [];
      position = endOf(child) + taken.length;
      endsWithComma = comma !== undefined;
      return {
        lead,
        body: this.#source(child),
        trail: beforeComma.trim() ? beforeComma + trail : trail,
      };
    });
    return { members, tail: this.text.slice(position, endOf(container) - 1), endsWithComma };
  }

  #isMultiline({ offset, children }: Node): boolean {
    return /[\r\n]/.test(this.text.slice(offset, children?.[0]?.offset));
  }

  #source(node: Node): string {
    return this.text.slice(node.offset, endOf(node));
  }
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
