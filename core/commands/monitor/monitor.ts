import { join } from 'node:path';
import { systemClock } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import { makeFolder } from '../../base/files.ts';
import { sleepUntil } from '../../base/waiting.ts';
import { FrameStore } from '../../evidence/frame-store.ts';
import { safeName, timeName } from '../../evidence/run-folder.ts';
import type { MonitorFrame, MonitorStatus } from '../../model/monitor.ts';
import type { Frame } from '../../vision/frame.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import type { Workspace } from '../workspace.ts';
import { Sentinel, type SentinelNews } from './sentinel.ts';

export interface MonitorSettings {
  interval_ms: number;
  max_frames: number;
  full_resolution: boolean;
  sentinel: boolean;
}

const FAILURES_TO_GIVE_UP = 10;

/** Saves a device's screen at intervals, and shows each frame to its sentinel. */
export class Monitor {
  readonly frames: FrameStore;
  readonly #folder: string;
  readonly #sentinel: Sentinel | null;
  readonly #stop = new AbortController();
  readonly #startedAt = new Date();
  readonly #counts = { failures: 0, overruns: 0, sink_errors: 0 };
  readonly #captures = { count: 0, lastMs: 0, totalMs: 0, failuresInARow: 0 };
  #stoppedAt: Date | undefined;
  #gaveUpBecause: string | null = null;

  constructor(
    workspace: Workspace,
    private readonly open: OpenDevice,
    private readonly settings: MonitorSettings,
    private readonly tell: (news: SentinelNews) => void,
  ) {
    const device = safeName(open.device.serial);
    this.#folder = join(workspace.outFolder, 'monitor', device, timeName(this.#startedAt));
    makeFolder(this.#folder);
    this.frames = new FrameStore({
      folder: this.#folder,
      maxFrames: settings.max_frames,
      fullResolution: settings.full_resolution,
    });
    const hasSentinel = settings.sentinel && workspace.project.config.sentinel.enabled;
    this.#sentinel = hasSentinel ? new Sentinel(workspace, open, tell) : null;
  }

  /** Resolves once a crash would be noticed. */
  async prepare(): Promise<void> {
    await this.#sentinel?.start(this.#stop.signal);
  }

  /** Resolves once it has been stopped or has given up, and its sentinel has reported. */
  async watch(): Promise<void> {
    const { signal } = this.#stop;
    while (!signal.aborted) {
      const due = systemClock.now() + this.settings.interval_ms;
      const frame = await this.#capture(signal);
      const saved = frame && (await this.#save(frame));
      if (frame) await this.#sentinel?.inspect(frame, saved?.path, signal);
      if (systemClock.now() > due) this.#counts.overruns++;
      await sleepUntil(systemClock, due, signal).catch(() => {});
    }
    await this.#sentinel?.finalize();
    this.#stoppedAt = new Date();
  }

  stop(): void {
    this.#stop.abort();
  }

  status(): MonitorStatus {
    const { count, lastMs, totalMs } = this.#captures;
    return {
      ok: true,
      device_id: this.open.device.serial,
      running: this.#stoppedAt === undefined,
      monitor_dir: this.#folder,
      ...this.settings,
      frames_total: this.frames.total,
      frames_on_disk: this.frames.onDisk,
      dropped: this.frames.dropped,
      ...this.#counts,
      latched_off: this.#gaveUpBecause,
      last_capture_ms: Math.round(lastMs),
      avg_capture_ms: Math.round(totalMs / Math.max(count, 1)),
      started_at: this.#startedAt.getTime() / 1000,
      stopped_at: this.#stoppedAt ? this.#stoppedAt.getTime() / 1000 : null,
      sentinel: this.#sentinel?.status() ?? { enabled: false },
    };
  }

  async #capture(signal: AbortSignal): Promise<Frame | undefined> {
    const captures = this.#captures;
    const begun = systemClock.now();
    try {
      const frame = await this.open.frames.current(signal);
      captures.count++;
      captures.lastMs = systemClock.now() - begun;
      captures.totalMs += captures.lastMs;
      captures.failuresInARow = 0;
      return frame;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.#counts.failures++;
      if (++captures.failuresInARow === FAILURES_TO_GIVE_UP) {
        this.#gaveUpBecause = `${FAILURES_TO_GIVE_UP} captures failed in a row: ${messageOf(error)}`;
        this.stop();
      }
      return undefined;
    }
  }

  async #save(frame: Frame): Promise<MonitorFrame | undefined> {
    try {
      return await this.frames.add(frame);
    } catch (error) {
      const notice = { code: 'frames-lost', message: messageOf(error) };
      if (++this.#counts.sink_errors === 1) this.tell({ notice });
      return undefined;
    }
  }
}
