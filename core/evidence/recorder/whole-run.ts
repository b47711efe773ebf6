import { systemClock } from '../../base/clock.ts';
import type { RunEventBody } from '../../model/run-event.ts';
import { DeviceLogWriter } from '../timeline/device-log.ts';
import { ClipCutter } from './clip-cutter.ts';
import type { FlightRecorder } from './flight-recorder.ts';
import { numbered, type RunFiles } from './run-files.ts';

const LONGEST_PART_S = 30;

/** Keeps what runs the whole length of a run: the device's log and, where it is asked for, the video. */
export class WholeRun {
  readonly #startedAt = systemClock.now();
  readonly #log: DeviceLogWriter | undefined;
  readonly #stopListening: (() => void) | undefined;
  readonly #cutter: ClipCutter | undefined;
  readonly #filmed: Promise<unknown> | undefined;
  #isOver = false;

  constructor(
    { logEntries, footage, settings }: FlightRecorder,
    files: RunFiles,
    secrets: string[],
    private readonly emit: (body: RunEventBody) => void,
  ) {
    if (logEntries) {
      const log = new DeviceLogWriter(files, secrets);
      this.#log = log;
      this.#stopListening = logEntries.add((entry) =>
        log.add(entry, this.#timeOf(systemClock.now())),
      );
    }
    if (footage && settings.video_whole_run) {
      const cutter = new ClipCutter(footage, files);
      const partMs = Math.min(LONGEST_PART_S, settings.history_window_s) * 1000;
      this.#cutter = cutter;
      this.#filmed = files.attempt(() => this.#film(cutter, partMs));
    }
  }

  async close(): Promise<void> {
    this.#isOver = true;
    this.#stopListening?.();
    this.#log?.flush();
    this.#cutter?.hurry();
    await this.#filmed;
    await this.#cutter?.close();
  }

  async #film(cutter: ClipCutter, partMs: number): Promise<void> {
    for (let part = 0; !this.#isOver; part++) {
      const start = this.#startedAt + part * partMs;
      const made = await cutter.cut(`run_${numbered(part + 1, 3)}`, start, start + partMs);
      for (const { name, from, to } of typeof made === 'string' ? [] : made) {
        this.emit({ event: 'footage', file: name, from: this.#timeOf(from), to: this.#timeOf(to) });
      }
    }
  }

  #timeOf(time: number): number {
    return Math.round(time - this.#startedAt);
  }
}
