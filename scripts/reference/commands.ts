import type { Command as Verb } from 'commander';
import { z } from 'zod';
import type { Command } from '../../core/commands/command.ts';
import { COMMANDS } from '../../core/commands/table.ts';
import { TOOL_SETS, TOOLS } from '../../core/commands/tools/sets.ts';
import { createProgram } from '../../main/cli/program.ts';
import { code, GENERATED, page, table } from './markdown.ts';

export function commandsPage(): string {
  const program = createProgram(async () => {});
  const own = Object.entries<Command>(COMMANDS).filter(([name]) => !Object.hasOwn(TOOLS, name));
  return page(
    '# Verbs and commands',
    `[Command line](../command-line.md) has the exit codes and the JSON output. ${GENERATED}`,
    '## Verbs',
    `Each also takes ${flagsOf(program)}.`,
    table(
      ['Verb', 'Does', 'Flags'],
      program.commands.flatMap((verb) => verbRows(verb)),
    ),
    '## Commands',
    'For `playproof call` and the library. So is each [tool](tools.md). Arguments in bold are required.',
    commandTable(own),
  );
}

export function toolsPage(): string {
  const sets = Object.entries(TOOL_SETS).flatMap(([set, tools]) => [
    `## ${set}`,
    commandTable(Object.entries(tools)),
  ]);
  const introduction = `What [an agent](../agents.md) is offered, by set. Arguments in bold are required. ${GENERATED}`;
  return page('# Tools', introduction, ...sets);
}

function verbRows(verb: Verb, above: string[] = []): string[][] {
  const words = [...above, verb.name()];
  if (verb.commands.length > 0) return verb.commands.flatMap((each) => verbRows(each, words));
  const operands = verb.registeredArguments.map((operand) => {
    const name = operand.name().toUpperCase() + (operand.variadic ? '…' : '');
    return operand.required ? name : `[${name}]`;
  });
  return [[code([...words, ...operands].join(' ')), verb.description(), flagsOf(verb)]];
}

function flagsOf({ options }: Verb): string {
  return options.map(({ flags }) => code(flags)).join(', ');
}

function commandTable(commands: [string, Command][]): string {
  const rows = commands.map(([name, { summary, effect, input }]) => {
    const fields: [string, z.ZodType][] =
      input instanceof z.ZodObject ? Object.entries(input.shape) : [];
    const shown = fields.map(([field, schema]) =>
      schema.safeParse(undefined).success ? code(field) : `**${code(field)}**`,
    );
    return [code(name), effect, summary.replaceAll('<', '\\<'), shown.join(', ')];
  });
  return table(['Name', 'Effect', 'Does', 'Arguments'], rows);
}
