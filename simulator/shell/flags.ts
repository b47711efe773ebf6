import { illegalArgument } from './command.ts';

export interface FlagRules {
  switches?: string[];
  /** Flags that take a value, as `-n VALUE` or `--name=VALUE`. */
  valued?: string[];
  /** The command's own way of refusing a flag. */
  refuse(flag: string): Error;
}

export interface Flags {
  has(flag: string): boolean;
  /** Every value that the flag was given. */
  all(flag: string): string[];
  last(flag: string): string | undefined;
  operands: string[];
}

export function parseFlags(args: string[], rules: FlagRules): Flags {
  const found = new Map<string, string[]>();
  const operands: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (!arg.startsWith('-')) {
      operands.push(arg);
      continue;
    }
    const [flag = '', attached] = arg.startsWith('--') ? arg.split(/=(.*)/s) : [arg];
    let value: string | undefined;
    if (rules.switches?.includes(flag)) value = '';
    else if (rules.valued?.includes(flag)) value = attached ?? rest.shift();
    if (value === undefined) throw rules.refuse(flag);
    found.set(flag, [...(found.get(flag) ?? []), value]);
  }
  return {
    has: (flag) => found.has(flag),
    all: (flag) => found.get(flag) ?? [],
    last: (flag) => found.get(flag)?.at(-1),
    operands,
  };
}

/** For the verbs of `am` and `pm`. */
export function serviceFlags(
  verb: string,
  args: string[],
  switches: string[] = [],
  valued: string[] = [],
): Flags {
  const refuse = (flag: string): Error => illegalArgument(verb, `Unknown option: ${flag}`);
  return parseFlags(args, { switches, valued: [...valued, '--user'], refuse });
}
