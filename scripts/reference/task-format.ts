import { type JsonSchema, taskJsonSchema } from '../../core/model/task/json-schema.ts';
import { code, GENERATED, page, table } from './markdown.ts';

const INTRODUCTION = `Every field of a task file. [Tasks](../tasks.md), [Recognition](../recognition.md) and [Actions](../actions.md) tell what they mean. ${GENERATED}`;

export function taskFormatPage(): string {
  const task = taskJsonSchema();
  const node = task.properties?.nodes?.additionalProperties as JsonSchema;
  const variants = (field: string): JsonSchema[] => node.properties?.[field]?.oneOf ?? [];
  return page(
    '# The task format',
    INTRODUCTION,
    '## A task',
    fieldTable(task),
    '## A node',
    fieldTable(node),
    '## Recognitions',
    variantTable(variants('recognition')),
    '## Actions',
    variantTable(variants('action')),
  );
}

function fieldTable({ properties = {}, required = [] }: JsonSchema): string {
  const rows = Object.entries(properties).map(([name, field]) => [
    code(name),
    typeOf(field),
    required.includes(name) ? 'Required' : defaultOf(field),
  ]);
  return table(['Field', 'Type', 'Default'], rows);
}

function variantTable(variants: JsonSchema[]): string {
  const rows = variants.map((variant) => {
    const { type, name, params, ...own } = variant.properties ?? {};
    const kind = [type?.const ?? type?.enum?.join(', '), name?.const].filter(Boolean).join(' ');
    const fields = listOf({ ...variant, properties: own });
    const inParams = params ? listOf(params) : '';
    const plugged = name && !name.const && "**`name`** of a plug-in's action, and its `params`";
    const parts = [fields, inParams && `in \`params\`: ${inParams}`, plugged];
    return [code(kind), parts.filter(Boolean).join('; ')];
  });
  return table(['Type', 'Fields, with defaults. Those in bold are required'], rows);
}

function listOf({ properties = {}, required = [] }: JsonSchema): string {
  return Object.entries(properties)
    .map(([name, field]) =>
      required.includes(name) ? `**${code(name)}**` : `${code(name)} ${defaultOf(field)}`.trim(),
    )
    .join(', ');
}

function defaultOf(field: JsonSchema): string {
  return field.default === undefined ? '' : JSON.stringify(field.default);
}

function typeOf(field: JsonSchema): string {
  if (field.enum) return field.enum.map(code).join(', ');
  if (field.oneOf) return 'See below';
  if (field.properties) return `{ ${listOf(field)} }`;
  return [field.type ?? 'string or number'].flat().join(' or ');
}
