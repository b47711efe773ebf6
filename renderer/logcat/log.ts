import { create } from 'zustand';
import type { LogLine } from '../../core/commands/live/watch-logcat.ts';
import { watch } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { messages } from '../ui/messages.ts';

export interface Row extends LogLine {
  id: number;
}

export const LEVELS = ['V', 'D', 'I', 'W', 'E'] as const;
export type Level = (typeof LEVELS)[number];

const MOST_ROWS = 20_000;

const text = messages({
  skipped: [
    (count: number) => `${count} lines came too fast to show.`,
    (count: number) => `${count} 行日志过快，未能显示。`,
  ],
});

export const useLog = create<{ rows: Row[]; filter: string; least: Level }>(() => ({
  rows: [],
  filter: '',
  least: 'V',
}));

let nextId = 0;

/** Gathers the chosen device's log, also while its tab is hidden. */
export function followLog(): void {
  let cancel: (() => void) | undefined;
  useDevice.subscribe(({ id }, before) => {
    if (id === before.id) return;
    cancel?.();
    useLog.setState({ rows: [] });
    // The mirror tells what is wrong with a device.
    cancel = id === null ? undefined : watch('logcat.watch', { device_id: id }, append, () => {});
  });
}

function append({ lines, skipped }: { lines: LogLine[]; skipped: number }): void {
  const time = lines[0]?.time ?? '';
  const gap = { time, pid: 0, level: 'W', tag: 'Playproof', message: text.skipped(skipped) };
  const added = (skipped > 0 ? [gap, ...lines] : lines).map((line) => ({ ...line, id: nextId++ }));
  useLog.setState(({ rows }) => ({ rows: rows.concat(added).slice(-MOST_ROWS) }));
}

/** The rows of at least a level whose tag, process or message holds every word of `filter`. */
export function matching(rows: Row[], filter: string, least: Level): Row[] {
  const hidden: string[] = LEVELS.slice(0, LEVELS.indexOf(least));
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return rows.filter(({ level, pid, tag, message }) => {
    if (hidden.includes(level)) return false;
    const line = words.length > 0 ? `${pid} ${tag} ${message}`.toLowerCase() : '';
    return words.every((word) => line.includes(word));
  });
}
