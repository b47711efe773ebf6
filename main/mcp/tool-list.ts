import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { entryOf } from '../../core/base/maps.ts';
import { changesNothing } from '../../core/commands/command.ts';
import { TOOL_SETS } from '../../core/commands/tools/sets.ts';
import type { Tool } from '../../core/commands/tools/tool.ts';
import { type Config, TOOL_SET_NAMES, type ToolSetName } from '../../core/model/config.ts';

const listed = new Map<ToolSetName, ListedTool[]>();

export function toolsOffered({ mcp }: Config): ListedTool[] {
  return TOOL_SET_NAMES.filter((set) => !mcp.disabled_sets.includes(set)).flatMap(toolsOf);
}

function toolsOf(set: ToolSetName): ListedTool[] {
  return entryOf(listed, set, () => Object.entries(TOOL_SETS[set]).map(describe));
}

function describe([name, tool]: [string, Tool]): ListedTool {
  const isReadOnly = changesNothing(tool);
  return {
    name,
    description: tool.summary,
    inputSchema: inputSchemaOf(tool),
    annotations: {
      readOnlyHint: isReadOnly,
      ...(!isReadOnly && { destructiveHint: tool.destroys ?? false }),
      // A tap in a game can reach its servers.
      openWorldHint: tool.effect === 'input' || tool.effect === 'privileged',
    },
  };
}

/** Every agent is sent all of these, so they leave out what tells it nothing. */
function inputSchemaOf({ input }: Tool): ListedTool['inputSchema'] {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => simplify(jsonSchema),
  });
  delete schema.$schema;
  return { ...schema, type: 'object' } as ListedTool['inputSchema'];
}

function simplify(schema: z.core.JSONSchema.BaseSchema): void {
  for (const bound of ['minimum', 'maximum'] as const) {
    if (Math.abs(schema[bound] ?? 0) >= 100_000) delete schema[bound];
  }
  delete schema.minLength;
  delete schema.maxLength;
  delete schema.propertyNames;
  // Several model providers refuse a tuple's schema.
  const [first] = schema.prefixItems ?? [];
  if (first === undefined) return;
  const count = schema.prefixItems?.length;
  Object.assign(schema, { items: first, minItems: count, maxItems: count });
  delete schema.prefixItems;
}
