import { type FileHandle, open } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { type LogEntry, parseLogLine } from '../../device/logcat/log-line.ts';
import { conceal } from '../../model/secrets.ts';
import type { RunFiles } from '../recorder/run-files.ts';

export const DEVICE_LOG_FILE = 'logcat.log';

const HEADING =
  "# Playproof's run log, version 1: seconds since the run began, then the device's line";
const FLUSH_MS = 250;
const MOST_CHARACTERS = 100_000_000;
const LONGEST_LINE = 4000;
/** How much of the file is read on each side of a time. */
const REACH_BYTES = 24 * 1024;
/** A lone CR may also stand inside a message. */
const LINE_END = /\n|\r(?=\d+\.\d+ )/;

export const timedLineSchema = z.object({
  t: z.number(),
  pid: z.number(),
  level: z.string(),
  tag: z.string(),
  message: z.string(),
});
export type TimedLine = z.infer<typeof timedLineSchema>;

/** Writes all that the device logs during a run, in the order of its arrival. */
export class DeviceLogWriter {
  #unwritten = [HEADING];
  #written = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly files: RunFiles,
    private readonly secrets: string[],
  ) {}

  add({ line }: LogEntry, t: number): void {
    if (this.#written > MOST_CHARACTERS) return;
    const shown = conceal(line, this.secrets).slice(0, LONGEST_LINE);
    this.#unwritten.push(`${(t / 1000).toFixed(3)} ${shown}`);
    this.#written += shown.length;
    if (this.#written > MOST_CHARACTERS)
      this.#unwritten.push('# The log is too long, and ends here.');
    this.#timer ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten.length > 0)
      this.files.appendLine(DEVICE_LOG_FILE, this.#unwritten.join('\n'));
    this.#unwritten = [];
  }
}

/** The lines around a time of the run. It bisects the file, so a long log costs no more than a short. */
export async function readDeviceLog(folder: string, t: number): Promise<TimedLine[]> {
  const file = await open(join(folder, DEVICE_LOG_FILE)).catch(() => undefined);
  if (!file) return [];
  try {
    let [low, high] = [0, (await file.stat()).size];
    while (high - low > LONGEST_LINE) {
      const middle = Math.floor((low + high) / 2);
      const [first] = await linesIn(file, middle, middle + REACH_BYTES);
      if (first && first.t <= t) low = middle;
      else high = middle;
    }
    return await linesIn(file, Math.max(0, low - REACH_BYTES), high + REACH_BYTES);
  } finally {
    await file.close();
  }
}

/** The whole lines between two offsets. */
async function linesIn(file: FileHandle, from: number, to: number): Promise<TimedLine[]> {
  const { buffer, bytesRead } = await file.read({
    buffer: Buffer.alloc(to - from),
    position: from,
  });
  const pieces = buffer.toString('utf8', 0, bytesRead).split(LINE_END);
  const reachesEnd = bytesRead < buffer.length;
  const lines = pieces.slice(from === 0 ? 0 : 1, reachesEnd ? undefined : -1);
  return lines.flatMap((line) => {
    const [, seconds, rest = ''] = /^(\d+\.\d+) (.*)/s.exec(line.trim()) ?? [];
    const entry = parseLogLine(rest);
    if (!entry) return [];
    const { pid, level, tag, message } = entry;
    return { t: Math.round(Number(seconds) * 1000), pid, level, tag, message };
  });
}
