import { PlayproofError } from '../base/errors.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Call, Command } from './command.ts';
import { type CommandName, COMMANDS, type InputOf, type OutputOf } from './table.ts';

export function commandNamed(name: string): Command {
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name as CommandName];
  const remedy = didYouMean(name, Object.keys(COMMANDS)) || ' "playproof call" lists them.';
  throw new PlayproofError('bad-argument', `There is no command "${name}".${remedy}`);
}

/** The one way in, for every host: nothing runs until its arguments have been checked. */
export async function callCommand(name: string, input: unknown, call: Call): Promise<unknown> {
  const command = commandNamed(name);
  const { value, complaints } = parseTolerantly(command.input, input);
  // A warning about a file is an error here: a misspelt argument must not be dropped in silence.
  if (complaints.length === 0) return command.run(value, call);
  const faults = complaints.map(({ message }) => message).join(' ');
  throw new PlayproofError('bad-argument', `Bad arguments for ${name}: ${faults}`);
}

/** `callCommand`, typed from the table. */
export function invoke<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  call: Call,
): Promise<OutputOf<Name>> {
  return callCommand(name, input, call) as Promise<OutputOf<Name>>;
}
