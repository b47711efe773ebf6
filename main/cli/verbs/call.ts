import { z } from 'zod';
import { PlayproofError } from '../../../core/base/errors.ts';
import type { Command } from '../../../core/commands/command.ts';
import { callCommand, commandNamed } from '../../../core/commands/gate.ts';
import { COMMANDS } from '../../../core/commands/table.ts';
import { isTool, takesDevice } from '../../../core/commands/tools/tool.ts';
import { JsonDocument } from '../../../core/model/json-document.ts';
import { isObject, type JsonObject } from '../../../core/model/json-value.ts';
import { runResultSchema } from '../../../core/model/run-result.ts';
import { failOnSchema } from '../../../core/model/verdict.ts';
import { EXIT } from '../exit-codes.ts';
import { callOrForward } from '../forward.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import type { Terminal } from '../terminal.ts';
import { exitCodeOfRun } from './run.ts';

export async function call(invocation: Invocation, name: string, json: string): Promise<number> {
  const { flags, terminal } = invocation;
  const command = commandNamed(name);
  const input: JsonObject = {
    ...(takesDevice(command) && { device_id: flags.device }),
    ...parseInput(json),
  };
  // Other commands take paths from the working folder, which a workbench does not share.
  const send = isTool(command) ? callOrForward : callCommand;
  const caller = { via: 'cli', isUser: true, device: flags.device } as const;
  const output = await inWorkspace(invocation, (each) => send(name, input, { ...each, caller }));
  terminal.json(output);

  const run = runResultSchema.safeParse(output).data;
  if (run) return exitCodeOfRun(run, failOnSchema.parse(input.fail_on ?? undefined));
  return isObject(output) && output.ok === false ? EXIT.failed : EXIT.ok;
}

export function listCommands(terminal: Terminal): number {
  const { bold, dim } = terminal.colors;
  const commands = Object.entries<Command>(COMMANDS).map(([name, command]) => {
    const fields = Object.entries(fieldsOf(command)).map(
      ([field, schema]) => field + (schema.safeParse(undefined).success ? '?' : ''),
    );
    return { name, summary: command.summary, effect: command.effect, arguments: fields };
  });
  for (const command of commands) {
    terminal.say(`${bold(command.name)} ${dim(`{${command.arguments.join(', ')}}`)}`);
    terminal.say(`    ${command.summary}`);
  }
  terminal.result({ commands });
  return EXIT.ok;
}

function fieldsOf({ input }: Command): Record<string, z.ZodType> {
  return input instanceof z.ZodObject ? input.shape : {};
}

function parseInput(json: string): JsonObject {
  const document = JsonDocument.parse('the arguments', json);
  if (document instanceof JsonDocument && isObject(document.value)) return document.value;
  const fault = 'message' in document ? ` At column ${document.column}: ${document.message}` : '';
  const message = `The arguments must be one JSON object, such as '{"x": 10}'.${fault}`;
  throw new PlayproofError('bad-argument', message);
}
