import { quote } from '../../../core/device/shell/shell-line.ts';
import type { CommonFlags } from '../invocation.ts';
import { plain } from '../terminal.ts';

const BARE_WORD = /^[\p{L}\p{N}_.:=+/-]+$/u;
/** What ends double quotes, or is expanded within them: in sh, and in cmd or PowerShell. */
const LIVE_IN_QUOTES = { posix: /["$`!\\]/, windows: /["“”„$`%]|\\$/ };

/** A command to suggest, which works when it is pasted where this one was typed. */
export function nextCommand(
  words: string[],
  { project = '.', out, device }: Partial<CommonFlags>,
  { env, platform }: Pick<NodeJS.Process, 'env' | 'platform'> = process,
): string {
  const flags = Object.entries({ device, project: project === '.' ? undefined : project, out });
  const given = flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
  // Where npm has started it, "playproof" is seldom on PATH.
  const program = env.npm_command ? 'npx playproof' : 'playproof';
  const quoted = [...words, ...given].map((text) => asWord(plain(text), platform));
  return [program, ...quoted].join(' ');
}

function asWord(text: string, platform: NodeJS.Platform): string {
  if (BARE_WORD.test(text)) return text;
  if (platform !== 'win32') return LIVE_IN_QUOTES.posix.test(text) ? quote(text) : `"${text}"`;
  // No quoting of these is safe in both of Windows's shells, so the word is left to the user.
  return LIVE_IN_QUOTES.windows.test(text) ? '"…"' : `"${text}"`;
}
