import { PlayproofError } from '../../base/errors.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { type LogEntry, parseLogLine } from './log-line.ts';
import { deviceTime } from './log-stream.ts';

/** How the system ties a process to its name, each of which also outlives the process. */
const NAMINGS = [
  /^(?:Start proc|Killing) (?<pid>\d+):(?<name>[\w.]+)/,
  /^Process: (?<name>[\w.]+)\S*, PID: (?<pid>\d+)/,
  /^Process (?<name>[\w.]+)\S* \(pid (?<pid>\d+)\) has died/,
  /^pid: (?<pid>\d+), .*>>> (?<name>[\w.]+)\S* <<</,
];

/** What the device still holds of its last `seconds`. */
export async function readLog(
  shell: Shell,
  seconds: number,
  signal: AbortSignal,
): Promise<LogEntry[]> {
  const since = Math.max(0, Number(await deviceTime(shell, signal)) - seconds);
  const { bytes, exitCode } = await shell.read(shapes.dumpLog(since.toFixed(3)), signal);
  const text = bytes.toString();
  if (exitCode === 0) return text.split(/\r?\n/).flatMap((line) => parseLogLine(line) ?? []);
  const said = text.trim().slice(-200);
  throw new PlayproofError('device-failed', `logcat failed on ${shell.serial}: ${said}`);
}

/**
 * What some apps logged, in any of their lives, and what the system logged about them.
 * `logcat --pid` would miss a process that has died, its tombstone and its ANR.
 */
export function entriesAbout(
  entries: LogEntry[],
  isWanted: (app: string) => boolean,
  livePids: number[],
): LogEntry[] {
  const pids = new Set(livePids);
  const tombstoneWriters = new Set<number>();
  for (const { message, tag, pid: writer } of entries) {
    const { name, pid } = NAMINGS.map((each) => each.exec(message)).find(Boolean)?.groups ?? {};
    if (name === undefined || !isWanted(name)) continue;
    pids.add(Number(pid));
    if (tag === 'DEBUG') tombstoneWriters.add(writer);
  }

  let anr: LogEntry | undefined;
  return entries.filter((entry) => {
    const { pid, tag, level, message } = entry;
    const frozen = /^ANR in ([\w.]+)/.exec(message)?.[1];
    if (frozen !== undefined) anr = isWanted(frozen) ? entry : undefined;
    if (anr?.pid === pid && anr.tag === tag) {
      if (anr.level === level) return true;
      anr = undefined;
    }
    if (pids.has(pid) || (tag === 'DEBUG' && tombstoneWriters.has(pid))) return true;
    return /^Activity(Task)?Manager$/.test(tag) && namesIn(message).some(isWanted);
  });
}

function namesIn(message: string): string[] {
  return message.split(/[^\w.]+/).filter((word) => word.includes('.'));
}
