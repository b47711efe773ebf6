import { isObject, type JsonObject, sameJson, valueAt } from '../../../core/model/json-value.ts';
import type { JsonSchema } from '../../../core/model/task/json-schema.ts';
import { isFreeKey } from '../../../core/model/tolerant-parse.ts';
import { KEYCODE } from '../../mirror/touch/keycodes.ts';
import { fieldsOf, type FormField, isIdle, variantName, variantOf } from './fields.ts';

function newAnchor(): JsonObject {
  return { type: 'ocr', match: 'exact' };
}

/** What an optional part, or the item at `index` of a list, starts as. */
export function newValue({ key, schema }: FormField, index = 0): unknown {
  if (schema.oneOf) return newAnchor();
  if (key === 'pointers') return { id: index };
  if (key === 'popups') {
    return { recognition: newAnchor(), action: { type: 'click', target: 'recognized' } };
  }
  return schema.type === 'object' ? {} : '';
}

/** Turns a recognition or an action into another variant, keeping what still applies. */
export function withVariant(union: JsonSchema, value: unknown, to: JsonSchema): JsonObject {
  const old = isObject(value) ? value : {};
  const from = variantOf(union, old);
  const { type, name, all_of, any_of } = to.properties ?? {};
  const kept = carryOver(old, from ?? to, to);
  const members = old.all_of ?? old.any_of;
  const identity = {
    type: type?.const ?? variantName(to),
    ...(name?.const && { name: name.const }),
  };

  if (all_of ?? any_of) {
    const first = asMember(old, all_of ?? any_of ?? {});
    return { ...identity, [all_of ? 'all_of' : 'any_of']: members ?? [first], ...kept };
  }

  const member: unknown = Array.isArray(members)
    ? members.find((each) => variantOf(union, each) === to)
    : undefined;
  const fields = { ...(isObject(member) ? carryOver(member, to, to) : {}), ...kept };
  const wasText = isObject(member) || from?.properties?.match !== undefined;
  if (to.properties?.match && !wasText) fields.match = 'exact';
  if (to.properties?.target) fields.target = 'recognized';
  if (identity.type === 'key') {
    fields.params = { keycode: KEYCODE.back, ...(isObject(fields.params) ? fields.params : {}) };
  }
  return { ...identity, ...fields };
}

/** A single recognition becomes the first member of the combination that replaces it. */
function asMember(old: JsonObject, { items }: JsonSchema): JsonObject {
  const variant = items && !Array.isArray(items) ? variantOf(items, old) : undefined;
  if (!variant) return newAnchor();
  const own = Object.entries(old).filter(([key]) => valueAt(variant.properties, [key]));
  return Object.fromEntries(own);
}

/** Notes, and the fields that mean the same in both variants. */
function carryOver(old: JsonObject, from: JsonSchema, to: JsonSchema): JsonObject {
  const fields = fieldsOf(to, variantName(to)).filter((field) => !isIdle(field));
  const entries = Object.entries(old).flatMap(([key, value]): [string, unknown][] => {
    if (isFreeKey(key)) return [[key, value]];
    const before = from.properties?.[key];
    const after = fields.find((field) => field.key === key)?.schema;
    if (!before || !after) return [];
    if (after.properties && isObject(value)) {
      const inner = carryOver(value, before, after);
      return Object.keys(inner).length > 0 ? [[key, inner]] : [];
    }
    // A threshold of one kind is on another scale than that of the next, as its default shows.
    return sameJson(before.default, after.default) ? [[key, value]] : [];
  });
  return Object.fromEntries(entries);
}
