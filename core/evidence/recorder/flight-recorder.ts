import { systemClock } from '../../base/clock.ts';
import type { Listeners } from '../../base/listeners.ts';
import type { Device } from '../../device/device.ts';
import type { LogEntry } from '../../device/logcat/log-line.ts';
import type { RecentVideo } from '../../device/scrcpy/recent-video.ts';
import { Footage } from '../../device/video/footage.ts';
import type { Config } from '../../model/config.ts';
import type { FrameSource } from '../../vision/frames/frame-feed.ts';
import { MOST_STRETCH_MS } from './clip-cutter.ts';
import { LogWindow } from './log-window.ts';
import { Witness } from './witness.ts';

export interface FlightSources {
  device: Device;
  frames: FrameSource;
  video: RecentVideo;
}

/** Remembers a device's last minute, from now until it is closed. It writes nothing. */
export class FlightRecorder {
  readonly witness: Witness;
  /** Each is null where the settings switch it off. */
  readonly footage: Footage | null = null;
  readonly log: LogWindow | null = null;
  readonly #stopListening: (() => void) | undefined;

  constructor(
    { device, frames, video }: FlightSources,
    readonly logEntries: Listeners<LogEntry> | undefined,
    readonly settings: Config['findings'],
  ) {
    const keepMs = (settings.history_window_s + settings.video_after_s) * 1000 + MOST_STRETCH_MS;
    this.witness = new Witness(device, frames);
    if (settings.video) {
      this.footage = new Footage(device, video.group, {
        keepMs,
        segmentS: settings.video_segment_s,
      });
    }
    if (logEntries) {
      const log = new LogWindow(keepMs);
      this.log = log;
      this.#stopListening = logEntries.add((entry) => log.add(entry, systemClock.now()));
    }
  }

  close(): void {
    this.witness.dismiss();
    this.footage?.close();
    this.#stopListening?.();
  }
}
