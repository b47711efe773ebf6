import type { CommonFlags } from '../invocation.ts';
import { plain } from '../terminal.ts';

/** A command to suggest, which works when it is pasted where this one was typed. */
export function nextCommand(
  words: string[],
  { project = '.', out, device }: Partial<CommonFlags>,
  env = process.env,
): string {
  const flags = Object.entries({ device, project: project === '.' ? undefined : project, out });
  const given = flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
  // Where npm has started it, "playproof" is seldom on PATH.
  const program = env.npm_command ? 'npx playproof' : 'playproof';
  return plain([program, ...[...words, ...given].map(asWord)].join(' '));
}

/** Double quotes are the ones that every system's shell knows. */
function asWord(text: string): string {
  return /^[\p{L}\p{N}_.:=+/-]+$/u.test(text) ? text : `"${text.replaceAll('"', '\\"')}"`;
}
