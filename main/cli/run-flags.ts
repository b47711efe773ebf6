import { resolve } from 'node:path';
import { PlayproofError } from '../../core/base/errors.ts';

// From the flags of the verbs that play something to their commands' arguments.

/** For a workbench, whose working folder is another. */
export function absolutePaths(flags: { export?: string; junit?: string }): {
  export_to?: string;
  junit?: string;
} {
  return {
    export_to: flags.export && resolve(flags.export),
    junit: flags.junit && resolve(flags.junit),
  };
}

export function paramsOf(flags: string[] = []): Record<string, string> {
  return Object.fromEntries(flags.map(splitParam));
}

function splitParam(text: string): [name: string, value: string] {
  const equals = text.indexOf('=');
  if (equals > 0) return [text.slice(0, equals), text.slice(equals + 1)];
  throw new PlayproofError('bad-argument', `--param takes NAME=VALUE, not "${text}".`);
}
