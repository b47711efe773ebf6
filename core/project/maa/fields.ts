import { z } from 'zod';
import type { Box, Size } from '../../model/geometry.ts';
import { isObject, type JsonObject, showValue, textIn } from '../../model/json-value.ts';
import { isParameter, isParameterOf } from './parameters.ts';

/** Something of a pipeline that the task does not have, or has only roughly. */
export interface ImportNote {
  node: string;
  field: string;
  message: string;
}

const ALIASES: Record<string, string> = { text: 'expected', enable: 'enabled', key_code: 'key' };
/** MaaFramework ignores these, or they have no effect on what it does. */
const IDLE = /^(focus|attach|sub_name|\$.*|.*doc)$/;

// Making a schema takes far longer than using it, so those that every node needs are made once.
export const text = z.string();
export const flag = z.boolean();
export const anyNumber = z.number();
export const whole = z.int();

const rectSchema = z.union([
  z.tuple([z.number(), z.number(), z.number(), z.number()]),
  z.tuple([z.number(), z.number()]).transform(([x, y]): Box => [x, y, 1, 1]),
]);

const placeSchema = rectSchema.or(z.literal(true).transform(() => undefined));

/** MaaFramework takes a lone value wherever it takes a list. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.union([z.array(item), item.transform((one) => [one])]);
}

/** A node's fields, in either of the two forms. It knows which have been read, so none is lost in silence. */
export class Fields {
  readonly #values = new Map<string, unknown>();
  /** Each with whether it is only a default. */
  readonly #unread = new Map<string, boolean>();
  readonly #refused = new Set<string>();

  /** @param defaults The blocks of `default_pipeline.json`. */
  constructor(
    readonly node: string,
    written: JsonObject,
    defaults: JsonObject,
    private readonly notes: ImportNote[],
    isMember = false,
  ) {
    const general = flatten(defaults.Default);
    const own = flatten(written);
    const { recognition = 'DirectHit', action = 'DoNothing' } = { ...general, ...own };
    const blocks = [recognition, action].map((type) => flatten(defaults[textIn(type)]));
    for (const layer of [general, ...blocks, own, { recognition, action }]) {
      for (const [key, value] of Object.entries(layer)) this.#values.set(key, value);
    }

    // A default counts only where MaaFramework would have used it. A member only recognises.
    const applies = (key: string): boolean =>
      isParameterOf(textIn(recognition), key) ||
      (!isMember && (isParameterOf(textIn(action), key) || !isParameter(key)));
    for (const [key, value] of this.#values) {
      const isDefault = !Object.hasOwn(own, key);
      const isOn = key === 'max_hit' || !isOff(value);
      if (!IDLE.test(key) && (!isDefault || (isOn && applies(key))))
        this.#unread.set(key, isDefault);
    }
  }

  take<Value>(key: string, schema: z.ZodType<Value>): Value | undefined {
    this.#unread.delete(key);
    const value = this.#values.get(key) ?? undefined;
    if (value === undefined) return undefined;
    const { data, success } = schema.safeParse(value);
    if (!success) {
      this.#refused.add(key);
      this.note(key, `${showValue(value)} cannot be carried over, and is left out.`);
    }
    return data;
  }

  has(key: string): boolean {
    return (this.#values.get(key) ?? undefined) !== undefined;
  }

  /** After `takeBox`: whether the pipeline means another place than the box, or than the default. */
  isBoxLost(key: string, box: Box | undefined): boolean {
    const offset = `${key}_offset`;
    if (this.#refused.has(key) || this.#refused.has(offset)) return true;
    return !box && this.has(offset) && !isOff(this.#values.get(offset));
  }

  note(field: string, message: string): void {
    this.notes.push({ node: this.node, field, message });
  }

  /** The fields of a member of an And or an Or. */
  member(written: JsonObject, defaults: JsonObject): Fields {
    return new Fields(this.node, written, defaults, this.notes, true);
  }

  /** Notes whatever has not been read. */
  finish(): void {
    for (const [key, isDefault] of this.#unread) {
      const origin = isDefault ? 'It comes from default_pipeline.json. ' : '';
      this.note(key, `${origin}Playproof has nothing like it, so it is left out.`);
    }
  }

  /** A rectangle with its offset, as two corners within the screen. Undefined without a fixed one. */
  takeBox(key: string, { width, height }: Size): Box | undefined {
    if (isOff(this.#values.get(`${key}_offset`))) this.#unread.delete(`${key}_offset`);
    const [x0, y0, w0, h0] = this.take(key, placeSchema) ?? [];
    if (x0 === undefined || y0 === undefined || w0 === undefined || h0 === undefined)
      return undefined;
    const [dx = 0, dy = 0, dw = 0, dh = 0] = this.take(`${key}_offset`, rectSchema) ?? [];
    const [x1, x2] = spanOf(x0 + dx, w0 + dw, width);
    const [y1, y2] = spanOf(y0 + dy, h0 + dh, height);
    return [x1, y1, x2, y2];
  }
}

/** Zero, false, or a list of nothing else. */
function isOff(value: unknown): boolean {
  return Array.isArray(value) ? value.every(isOff) : !value;
}

/** A negative start counts from the far edge, a negative length runs back, and zero runs to the edge. */
function spanOf(start: number, length: number, extent: number): [number, number] {
  const from = start < 0 ? extent + start : start;
  const to = length === 0 ? extent : from + length;
  return [Math.max(0, Math.min(from, to)), Math.max(from, to)];
}

function flatten(written: unknown): JsonObject {
  const entries = Object.entries(isObject(written) ? written : {}).flatMap(([key, value]) => {
    if (!['recognition', 'action'].includes(key) || !isObject(value)) return [[key, value]];
    const { type, param, ...beside } = value;
    const params = Object.entries(isObject(param) ? param : beside);
    return type === undefined ? params : [[key, type], ...params];
  });
  const named = entries.map(([key, value]) => [
    Object.hasOwn(ALIASES, String(key)) ? ALIASES[String(key)] : key,
    value,
  ]);
  const flat = Object.fromEntries(named) as JsonObject;
  // A block of defaults may hold its values in a `param` of its own.
  const { param, ...rest } = flat;
  return isObject(param) ? { ...rest, ...param } : flat;
}
