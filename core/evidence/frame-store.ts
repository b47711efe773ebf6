import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../base/files.ts';
import type { Size } from '../model/geometry.ts';
import type { MonitorFrame } from '../model/monitor.ts';
import type { Frame } from '../vision/frame.ts';
import { encodePng, shrunkForViewing } from '../vision/image-file.ts';
import type { Picture } from '../vision/picture.ts';
import { numbered } from './recorder/run-files.ts';

export interface FrameStoreOptions {
  folder: string;
  maxFrames: number;
  fullResolution: boolean;
}

/** A monitor's newest frames on disk, and which of them have been asked for. */
export class FrameStore {
  total = 0;
  /** How many were deleted unread. */
  dropped = 0;
  readonly #kept: MonitorFrame[] = [];
  #readUpTo = 0;
  #last: { picture: Picture; png: Buffer; size: Size } | undefined;

  constructor(private readonly options: FrameStoreOptions) {}

  get onDisk(): number {
    return this.#kept.length;
  }

  async add(frame: Frame): Promise<MonitorFrame> {
    const { folder, maxFrames } = this.options;
    const index = this.total + 1;
    const ts_ms = Date.now();
    const path = join(folder, `frame_${numbered(index, 6)}_${ts_ms}.png`);
    const { png, size } = await this.#encode(frame);
    await writeAtomically(path, png);

    const saved = { index, path, ts_ms, ...size };
    this.total = index;
    this.#kept.push(saved);
    for (const old of this.#kept.splice(0, this.#kept.length - maxFrames)) {
      if (old.index > this.#readUpTo) this.dropped++;
      // Windows may refuse while a viewer has it open, which is no reason to lose the new frame.
      await rm(old.path, { force: true }).catch(() => {});
    }
    return saved;
  }

  /** Those that have come since the last call. */
  takeNew(): MonitorFrame[] {
    const fresh = this.#kept.filter(({ index }) => index > this.#readUpTo);
    this.#readUpTo = this.total;
    return fresh;
  }

  /** A still screen gives the same picture again and again. */
  async #encode(frame: Frame): Promise<{ png: Buffer; size: Size }> {
    if (this.#last?.picture !== frame.picture) {
      const size = this.options.fullResolution ? frame.size : shrunkForViewing(frame.size);
      this.#last = { picture: frame.picture, png: await encodePng({ ...frame, size }), size };
    }
    return this.#last;
  }
}
