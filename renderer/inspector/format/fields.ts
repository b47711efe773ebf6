import { isObject, valueAt } from '../../../core/model/json-value.ts';
import { type JsonSchema, taskJsonSchema } from '../../../core/model/task/json-schema.ts';

export interface FormField {
  key: string;
  /** The type of the object that has it, or else the key of that object. */
  owner: string;
  schema: JsonSchema;
  isRequired: boolean;
}

export type FieldKind =
  'text' | 'number' | 'flag' | 'choice' | 'tuple' | 'list' | 'table' | 'group' | 'variants';

export function kindOf(schema: JsonSchema): FieldKind {
  if (schema.oneOf) return 'variants';
  if (schema.enum) return 'choice';
  if (schema.type === 'boolean' || schema.const) return 'flag';
  if (schema.type === 'array') return Array.isArray(schema.items) ? 'tuple' : 'list';
  if (schema.type === 'object') return schema.properties ? 'group' : 'table';
  return schema.type === 'string' ? 'text' : 'number';
}

/** An object's fields, without those that only say which variant it is. */
export function fieldsOf(
  { properties = {}, required = [] }: JsonSchema,
  owner: string,
): FormField[] {
  return Object.entries(properties)
    .filter(([key, schema]) => key !== 'type' && !(key === 'name' && schema.const))
    .map(([key, schema]) => ({ key, owner, schema, isRequired: required.includes(key) }));
}

/** The fields inside a group. An action's `params` belong to its type. */
export function innerFields({ key, owner, schema }: FormField): FormField[] {
  return fieldsOf(schema, key === 'params' ? owner : key);
}

/** What each item of a list is. */
export function itemOf(list: FormField): FormField {
  const { items = {} } = list.schema;
  return { ...list, schema: Array.isArray(items) ? {} : items, isRequired: true };
}

function nodeSchemaOf(task: JsonSchema): JsonSchema {
  const node = task.properties?.nodes?.additionalProperties;
  return typeof node === 'object' ? node : {};
}

/** A variant's type. A custom action goes by its name. */
export function variantName({ properties }: JsonSchema): string {
  return properties?.name?.const ?? properties?.type?.const ?? properties?.type?.enum?.[0] ?? '';
}

export function variantOf({ oneOf = [] }: JsonSchema, value: unknown): JsonSchema | undefined {
  return oneOf.find(({ properties: { type, name } = {} }) => {
    const types: unknown[] = type?.enum ?? [type?.const];
    const hasName = !name?.const || name.const === valueAt(value, ['name']);
    return (
      hasName && types.includes(valueAt(value, ['type']) ?? (isObject(value) ? 'place' : undefined))
    );
  });
}

/** Every field of the format, at any depth. */
export function everyField(task: JsonSchema): FormField[] {
  return [...fieldsOf(task, 'task'), ...fieldsOf(nodeSchemaOf(task), 'node')].flatMap(withInner);
}

function withInner(field: FormField): FormField[] {
  const holder = kindOf(field.schema) === 'list' ? itemOf(field) : field;
  const inner =
    holder.schema.oneOf?.flatMap((variant) => fieldsOf(variant, variantName(variant))) ??
    innerFields(holder);
  return [field, ...inner.flatMap(withInner)];
}

const task = taskJsonSchema();
export const TASK_FIELDS = fieldsOf(task, 'task');
export const NODE_FIELDS = fieldsOf(nodeSchemaOf(task), 'node');

/** The fields that have these keys, in this order. */
export function only(fields: FormField[], keys: string[]): FormField[] {
  return keys.flatMap((key) => fields.filter((field) => field.key === key));
}

export function except(fields: FormField[], keys: string[]): FormField[] {
  return fields.filter(({ key }) => !keys.includes(key));
}

const RARE = new Set([
  'scales',
  'grayscale',
  'match_color',
  'ratio',
  'latin_ime',
  'pattern',
  'engine',
  'lang',
  'order_by',
  'index',
  'inverse',
  'repeat',
  'repeat_delay_ms',
  'repeat_wait_freezes_ms',
  'steps',
  'frame_delay_ms',
  'settle_ms',
]);

export function isRare({ key, owner }: FormField): boolean {
  // A text's score matters only to a loose match.
  return (
    RARE.has(key) || (key === 'threshold' && ['ocr', 'ui_text', 'text', 'row'].includes(owner))
  );
}

/** The format allows a ROI on these types, and they ignore it. */
export function isIdle({ key, owner }: FormField): boolean {
  return (
    key === 'roi' && ['always', 'ui_text', 'text', 'row', 'scene', 'blank_screen'].includes(owner)
  );
}
