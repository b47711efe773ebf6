import { systemClock } from '../../base/clock.ts';
import { Pulse, unstoppable } from '../../base/waiting.ts';
import { WorkerClient } from '../../base/worker-client.ts';
import type { Footage } from '../../device/video/footage.ts';
import type { ClipJobs } from './clip-worker.ts';
import type { RunFiles } from './run-files.ts';

export interface VideoFile {
  name: string;
  from: number;
  to: number;
}

interface Cut {
  from: number;
  to: number;
  /** No later finding may stretch it past this. */
  latestEnd: number;
  files: Promise<VideoFile[] | string>;
}

/** How much longer a clip may grow for findings that follow its first. */
export const MOST_STRETCH_MS = 10_000;

/** Makes the MP4s around findings. Those that come close together share one. */
export class ClipCutter {
  readonly #worker = new WorkerClient<ClipJobs>('clip-worker');
  readonly #hurried = new Pulse(systemClock);
  #isHurried = false;
  #waiting: Cut | undefined;

  constructor(
    private readonly footage: Pick<Footage, 'cut' | 'whyNone'>,
    private readonly files: RunFiles,
  ) {}

  /** Resolves after `to` with the files, or with the reason that there are none. */
  cut(stem: string, from: number, to: number): Promise<VideoFile[] | string> {
    if (this.#waiting && to <= this.#waiting.latestEnd) {
      this.#waiting.to = Math.max(to, this.#waiting.to);
      return this.#waiting.files;
    }
    const span = { from, to, latestEnd: to + MOST_STRETCH_MS };
    // Findings of the same instant must find it waiting, so it begins only after they have come.
    const files = Promise.resolve().then(() => this.#make(stem, span));
    this.#waiting = Object.assign(span, { files });
    return files;
  }

  /** Cuts with what there is, and waits for no more. */
  hurry(): void {
    this.#isHurried = true;
    this.#hurried.fire();
  }

  close(): Promise<void> {
    return this.#worker.close();
  }

  async #make(stem: string, span: Omit<Cut, 'files'>): Promise<VideoFile[] | string> {
    while (!this.#isHurried && systemClock.now() < span.to) {
      await this.#hurried.until(() => this.#isHurried, span.to, unstoppable());
    }
    if (this.#waiting === span) this.#waiting = undefined;
    const clips = this.footage.cut(span.from, Math.min(span.to, systemClock.now()));
    if (clips.length === 0) return this.footage.whyNone;

    const made: VideoFile[] = [];
    for (const [index, clip] of clips.entries()) {
      const name = `video/${stem}${clips.length > 1 ? `_${index + 1}` : ''}.mp4`;
      const mp4 = this.#worker.run('mux', clip, unstoppable());
      const bytes = mp4.then(({ buffer, byteOffset, length }) =>
        Buffer.from(buffer, byteOffset, length),
      );
      if (await this.files.write(name, bytes)) made.push({ name, from: clip.from, to: clip.to });
    }
    return made.length > 0 ? made : 'The video could not be written.';
  }
}
