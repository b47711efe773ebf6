import type { RunReport } from '../../model/run-result.ts';

export const MAX_LINE_LENGTH = 300;
const MAX_MESSAGE_LENGTH = 1000;

/** Milliseconds into the run, as the `t` of a step or a sample is. */
export function timeInRun({ started_at }: RunReport, time: string): number {
  return Math.max(0, Date.parse(time) - Date.parse(started_at)) || 0;
}

/** "8.4 s" for less than a minute, and then as a clock shows it. */
export function formatDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  return seconds < 60 ? `${seconds.toFixed(1)}\u00a0s` : formatClock(seconds);
}

/** As a video player shows it: "0:08", "12:30" or "2:05:00". */
export function formatClock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (number: number): string => String(number).padStart(2, '0');
  const rest = pad(Math.floor(seconds) % 60);
  return hours > 0 ? `${hours}:${pad(minutes)}:${rest}` : `${minutes}:${rest}`;
}

/** In the time zone where it was recorded. */
export function formatDate(time: string): string {
  return time.replace(/T(.{8})(?:\.\d+)?(?:Z|[+-]00:00|(.+))?$/, ' $1 UTC$2');
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}

export function clipLine(text: string): string {
  return clip(text, MAX_LINE_LENGTH);
}

export function clipMessage(text: string): string {
  return clip(text, MAX_MESSAGE_LENGTH);
}

export function joinPresent(parts: (string | false | null | undefined)[], glue = ' · '): string {
  return parts.filter(Boolean).join(glue);
}
