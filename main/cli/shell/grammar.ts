import { PlayproofError } from '../../../core/base/errors.ts';
import { didYouMean } from '../../../core/model/suggest.ts';
import type { ShellCommand } from './session.ts';

/** The value of a `NAME=VALUE` may be in quotes by itself. */
const WORD = /([^\s"'=]+=)?(?:"([^"]*)"|'([^']*)')|\S+/g;
const PARAM_FLAG = '--param';
/** Ends the usage of a command that takes any number of them. */
export const PARAMS = ` [${PARAM_FLAG} K=V]`;
const ALIASES: Record<string, string> = { devices: 'device', agents: 'agent', quit: 'exit' };

function splitUsage({ usage }: ShellCommand): { words: string[]; slots: string[] } {
  const parts = usage.replace(PARAMS, '').split(' ');
  const isSlot = (part: string): boolean => /^[<[]/.test(part);
  return { words: parts.filter((part) => !isSlot(part)), slots: parts.filter(isSlot) };
}

function tokensOf(text: string): { value: string; at: number }[] {
  return [...text.matchAll(WORD)].map((found) => {
    const [whole, name = '', inDouble, inSingle] = found;
    const quoted = inDouble ?? inSingle;
    return { value: quoted === undefined ? whole : name + quoted, at: found.index };
  });
}

/** The command that a line names, with its arguments. Undefined where its first word begins none. */
export function parseLine(
  text: string,
  commands: ShellCommand[],
): { command: ShellCommand; args: string[]; params: string[] } | undefined {
  const tokens = tokensOf(text);
  const typed = tokens.map(({ value }) => value.toLowerCase());
  const [head = ''] = typed;
  typed[0] = Object.hasOwn(ALIASES, head) ? (ALIASES[head] ?? head) : head;

  const family = commands.filter((each) => splitUsage(each).words[0] === typed[0]);
  if (family.length === 0) return undefined;
  const [command] = family
    .filter((each) => splitUsage(each).words.every((word, at) => word === typed[at]))
    .sort((a, b) => splitUsage(b).words.length - splitUsage(a).words.length);
  if (!command) {
    const names = family.map((each) => splitUsage(each).words.join(' '));
    const remedy =
      didYouMean(typed.slice(0, 2).join(' '), names) || ` There are: ${names.join(', ')}.`;
    throw new PlayproofError('bad-argument', `There is no such command.${remedy}`);
  }

  const { words, slots } = splitUsage(command);
  const given = tokens.slice(words.length);
  const takesRest = slots[0]?.endsWith('...>') && given[0];
  const args = takesRest ? [text.slice(takesRest.at)] : given.map(({ value }) => value);
  const params = command.usage.endsWith(PARAMS) ? takeParams(args) : [];
  const needed = slots.filter((slot) => slot.startsWith('<')).length;
  if (args.length >= needed && args.length <= slots.length) return { command, args, params };
  throw new PlayproofError(
    'bad-argument',
    `Write "${command.usage}". Put quotes round a name with spaces.`,
  );
}

/** Removes each `--param` and its value from `args`, and gives the values. */
function takeParams(args: string[]): string[] {
  const params: string[] = [];
  while (args.includes(PARAM_FLAG)) params.push(args.splice(args.indexOf(PARAM_FLAG), 2)[1] ?? '');
  return params;
}

/**
 * What could end the last word of a line, and that word, as readline wants them.
 * @param namesFor The values of a slot, such as `task`.
 */
export function complete(
  text: string,
  commands: ShellCommand[],
  namesFor: (slot: string) => string[],
): [string[], string] {
  const [partial = ''] = /(?<=^(?:[^"]|"[^"]*")*)"[^"]*$|\S*$/.exec(text) ?? [];
  const done = tokensOf(text.slice(0, text.length - partial.length)).map(({ value }) =>
    value.toLowerCase(),
  );
  const choices = commands.flatMap((command) => {
    const { words, slots } = splitUsage(command);
    if (!words.slice(0, done.length).every((word, at) => word === done[at])) return [];
    const slot = slots[done.length - words.length]?.slice(1, -1) ?? '';
    return words[done.length] ?? namesFor(slot);
  });
  const written = [...new Set(choices)].map((name) =>
    /\s/.test(name) || partial.startsWith('"') ? `"${name}" ` : `${name} `,
  );
  return [written.filter((name) => name.toLowerCase().startsWith(partial.toLowerCase())), partial];
}
