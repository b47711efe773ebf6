import { localIsoTime } from '../../base/clock.ts';
import { LIMITS } from '../../base/limits.ts';

export interface LogEntry {
  /** The device's own time, as it printed it. */
  time: string;
  pid: number;
  level: string;
  tag: string;
  message: string;
  /** As logcat prints it by default, with a time that people can read. */
  line: string;
}

const TIME = String.raw`(?:\d{4}-)?\d\d-\d\d \d\d:\d\d:\d\d\.\d+|\d+\.\d+`;
// A tag can hold spaces and colons, so it ends at the first colon that a space follows.
const THREADTIME = new RegExp(
  String.raw`^ *(${TIME}) +(\d+) +\d+ ([VDIWEFA]) (.*?):(?: (.*))?$`,
  's',
);

/** Reads `-v threadtime`, also with `-v year` or `-v epoch`. Null for any other line. */
export function parseLogLine(printed: string): LogEntry | null {
  const line = printed.slice(0, LIMITS.deviceLineCharacters);
  const [, time, pid, level, tag, message = ''] = THREADTIME.exec(line) ?? [];
  if (time === undefined || level === undefined || tag === undefined) return null;
  return {
    time,
    pid: Number(pid),
    level,
    tag: tag.trim(),
    message,
    line: line.trim().replace(/^\d+\.\d+/, asDate),
  };
}

/** The device's clock, in the host's time zone. */
function asDate(epochSeconds: string): string {
  const date = new Date(Math.round(Number(epochSeconds) * 1000));
  return Number.isNaN(date.getTime())
    ? epochSeconds
    : localIsoTime(date).slice(5, 23).replace('T', ' ');
}
