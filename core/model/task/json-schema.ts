import { z } from 'zod';
import { BUILT_IN_SCHEMAS } from './built-in-actions.ts';
import { nodeSchema, taskFileSchema } from './task.ts';

/** The part of JSON Schema, draft 7, that describes a task. */
export interface JsonSchema {
  type?: string | string[];
  const?: string;
  enum?: string[];
  default?: unknown;
  description?: string;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  items?: JsonSchema | JsonSchema[];
  maxItems?: number;
  oneOf?: JsonSchema[];
  not?: JsonSchema;
}

/**
 * The task format for forms and for completion. It states the plain way to write each field, and so
 * is no validator: a file may also hold notes, nulls, `${parameters}` and numbers in strings.
 */
export function taskJsonSchema(): JsonSchema {
  const description = z.string().optional();
  const nodes = z.record(z.string(), nodeSchema.extend({ description }));
  return convert(taskFileSchema.extend({ nodes, description }));
}

function convert(schema: z.ZodType): JsonSchema {
  const converted = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    override: ({ zodSchema, jsonSchema }) => {
      // zod leaves out the default of a field that is preprocessed, as most numbers here are.
      if (zodSchema instanceof z.ZodDefault) jsonSchema.default = zodSchema.def.defaultValue;
    },
  }) as JsonSchema;
  tidy(converted);
  return converted;
}

/** Drops the fields that are only there to be refused. */
function tidy(schema: JsonSchema): void {
  const { properties = {}, oneOf = [], items = [], additionalProperties } = schema;
  for (const [key, property] of Object.entries(properties)) {
    if (property.not) delete properties[key];
  }
  for (const inner of [Object.values(properties), oneOf, items, additionalProperties].flat()) {
    if (typeof inner === 'object') tidy(inner);
  }
  if (schema.oneOf) schema.oneOf = oneOf.flatMap(spellOutCustomActions);
}

/** Each built-in action becomes a variant of its own, before the one for those of plug-ins. */
function spellOutCustomActions(variant: JsonSchema): JsonSchema[] {
  const { properties } = variant;
  if (properties?.type?.const !== 'custom') return [variant];
  const builtIns = Object.entries(BUILT_IN_SCHEMAS).map(([name, params]) => {
    const { $schema: _dialect, ...paramsSchema } = convert(params) as { $schema?: string };
    return {
      ...variant,
      properties: { ...properties, name: { type: 'string', const: name }, params: paramsSchema },
    };
  });
  const params = { type: 'object', additionalProperties: true };
  return [...builtIns, { ...variant, properties: { ...properties, params } }];
}
