import { z } from 'zod';
import { entryOf } from '../../core/base/maps.ts';
import { configSchema } from '../../core/model/config.ts';
import { isObject } from '../../core/model/json-value.ts';
import { suiteFileSchema } from '../../core/model/suite/suite.ts';
import { taskJsonSchema } from '../../core/model/task/json-schema.ts';

const NOTES = { '^(comment|description|note|[_$].*)$': true };
const FILLED_IN = { type: 'string', pattern: String.raw`\$\{` };
const WORTH_A_NAME = 200;
const SCALARS = ['number', 'integer', 'boolean'];

/** JSON Schemas for editors, by file name. */
export function editorSchemas(): Record<string, unknown> {
  const convert = (schema: z.ZodType): unknown =>
    z.toJSONSchema(schema, { target: 'draft-7', io: 'input', unrepresentable: 'any' });
  return {
    'task.schema.json': withoutRepeats(tolerant(withShortForms(taskJsonSchema()))),
    'suite.schema.json': withoutRepeats(tolerant(withShortForms(convert(suiteFileSchema)))),
    'config.schema.json': tolerant(convert(configSchema)),
  };
}

/** A node's finding and a suite's case may each be just a text, which the zod schemas expand first. */
function withShortForms(schema: unknown): unknown {
  return mapObjects(schema, (each) => {
    const fields = isObject(each.properties) ? Object.keys(each.properties).join() : '';
    const hasShortForm = ['message,severity', 'task,params'].includes(fields);
    return hasShortForm ? { anyOf: [{ type: 'string' }, each] } : each;
  });
}

/** A file may hold notes anywhere, and a `${parameter}` in place of a number. */
function tolerant(schema: unknown): unknown {
  return mapObjects(schema, (each) => {
    if (each.additionalProperties === false) return { ...each, patternProperties: NOTES };
    if (typeof each.type === 'string' && SCALARS.includes(each.type))
      return { anyOf: [each, FILLED_IN], default: each.default };
    // A plug-in's action has the shape of a built-in one, so two variants may both fit.
    const { oneOf, ...rest } = each;
    return oneOf ? { ...rest, anyOf: oneOf } : each;
  });
}

/** A recognition can stand in many places, and written out in each it makes a megabyte. */
function withoutRepeats(schema: unknown): unknown {
  const names = new Map<string, string>();
  const root = mapObjects(schema, (each) => {
    const text = JSON.stringify(each);
    const isWhole = (each.type === 'object' || Array.isArray(each.anyOf)) && !('$schema' in each);
    if (!isWhole || text.length < WORTH_A_NAME) return each;
    return { $ref: `#/definitions/${entryOf(names, text, () => `part${names.size + 1}`)}` };
  });
  const definitions = [...names].map(([text, name]) => [name, JSON.parse(text)]);
  return { ...(root as object), definitions: Object.fromEntries(definitions) };
}

function mapObjects(value: unknown, change: (object: Record<string, unknown>) => unknown): unknown {
  if (Array.isArray(value)) return value.map((each) => mapObjects(each, change));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, mapObjects(each, change)]);
  return change(Object.fromEntries(entries));
}
