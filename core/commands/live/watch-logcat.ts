import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { sleep } from '../../base/waiting.ts';
import type { LogEntry } from '../../device/logcat/log-line.ts';
import { nonEmpty } from '../../model/fields.ts';
import { defineWatch } from '../command.ts';
import { keepDevice } from './keep-device.ts';

export type LogLine = Omit<LogEntry, 'line'>;

const BATCH_MS = 200;
/** In a flood, or while the viewer is busy, only the newest lines are kept. */
const MOST_LINES = 2000;

export const watchLogcat = defineWatch({
  summary: "Follow a device's log from now on.",
  input: z.strictObject({ device_id: nonEmpty }),
  watch: ({ device_id }, call, send: (update: { lines: LogLine[]; skipped: number }) => void) =>
    keepDevice(call, device_id, async ({ device }, { signal, backlog }) => {
      const lines: LogLine[] = [];
      let skipped = 0;
      const log = device.openLog();
      log.entries.add(({ time, pid, level, tag, message }) => {
        lines.push({ time, pid, level, tag, message });
      });
      try {
        await log.start(signal);
        for (;;) {
          await sleep(systemClock, BATCH_MS, signal);
          skipped += lines.splice(0, lines.length - MOST_LINES).length;
          if (lines.length === 0 || (backlog?.() ?? 0) > 1) continue;
          send({ lines: lines.splice(0), skipped });
          skipped = 0;
        }
      } finally {
        log.stop();
      }
    }),
});
