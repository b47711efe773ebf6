import { basename, dirname, join, relative } from 'node:path';
import { localIsoTime, systemClock } from '../base/clock.ts';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { isFile, makeFolder, writeAtomically } from '../base/files.ts';
import { sleepUntil } from '../base/waiting.ts';
import { numbered } from '../evidence/recorder/run-files.ts';
import { REPORT_FILE, safeName } from '../evidence/run-folder.ts';
import { TRACE_FILE } from '../evidence/trace-file.ts';
import { filesUnder } from '../project/folder-listing.ts';
import { type Frame, stillFrame } from '../vision/frame.ts';
import type { FrameSource } from '../vision/frames/frame-feed.ts';
import { encodePng, readImage } from '../vision/image-file.ts';
import { framesIn } from './frame-files.ts';
import type { StepContext } from './progress.ts';
import { SeenFrames } from './seen-frames.ts';

/** So many frames in a row share a name, and so a side of the split. */
const GROUP_SIZE = 10;

export interface Collected {
  folder: string;
  saved: number;
  duplicates: number;
  warnings: string[];
}

/** Adds frames to a folder, until it has added `count`. It skips any that the folder nearly has. */
export class Collector {
  readonly result: Collected;
  readonly #seen = new SeenFrames();
  readonly #names = new Set<string>();

  private constructor(
    folder: string,
    private readonly count: number,
    private readonly context: StepContext,
  ) {
    this.result = { folder, saved: 0, duplicates: 0, warnings: [] };
  }

  static async open(folder: string, count: number, context: StepContext): Promise<Collector> {
    makeFolder(folder);
    const collector = new Collector(folder, count, context);
    for (const { name, image } of await framesIn(folder)) {
      collector.#names.add(name);
      const frame = await collector.#read(image);
      if (frame) collector.#seen.isNew(frame.picture);
    }
    return collector;
  }

  /** Being stopped is an ordinary way for this to end. */
  async watch(frames: FrameSource, intervalMs: number, durationMs: number): Promise<void> {
    const { signal } = this.context;
    const session = localIsoTime(new Date()).slice(0, 19).replace(/\D/g, '');
    const end = systemClock.now() + durationMs;
    try {
      for (;;) {
        const next = systemClock.now() + intervalMs;
        const group = `${session}-${Math.floor(this.result.saved / GROUP_SIZE) + 1}`;
        await this.#offer(await frames.current(signal), group);
        if (this.#isFull || next > end) return;
        await sleepUntil(systemClock, next, signal);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** Takes the full-size pictures of the runs under a folder, newest first. A run is a group. */
  async takeFromRuns(folder: string): Promise<void> {
    const pictures = (await filesUnder(folder)).flatMap(({ path }) => {
      const run = path.endsWith('.png') && [dirname(path), dirname(dirname(path))].find(isRun);
      return run ? { path, group: safeName(relative(folder, run) || basename(run)) } : [];
    });
    if (pictures.length === 0) {
      const message = `No run in ${folder} has a screenshot: runs keep them with their findings. Collect from a device instead.`;
      throw new PlayproofError('bad-argument', message);
    }
    for (const { path, group } of pictures.reverse()) {
      if (this.#isFull) return;
      const frame = await this.#read(path);
      if (frame) await this.#offer(frame, group);
    }
  }

  get #isFull(): boolean {
    return this.result.saved >= this.count;
  }

  async #read(path: string): Promise<Frame | undefined> {
    this.context.signal.throwIfAborted();
    try {
      return stillFrame(await readImage(path));
    } catch (error) {
      if (!hasCode(error, 'invalid-file')) throw error;
      this.result.warnings.push(error.message);
      return undefined;
    }
  }

  async #offer(frame: Frame, group: string): Promise<void> {
    if (!this.#seen.isNew(frame.picture)) {
      this.result.duplicates++;
      return;
    }
    const path = join(this.result.folder, `${this.#claimName(group)}.png`);
    await writeAtomically(path, await encodePng(frame));
    this.context.send({ stage: 'collect', done: ++this.result.saved, total: this.count });
  }

  #claimName(group: string): string {
    for (let number = 1; ; number++) {
      const name = `${group}_${numbered(number)}`;
      if (this.#names.has(name)) continue;
      this.#names.add(name);
      return name;
    }
  }
}

function isRun(folder: string): boolean {
  return [TRACE_FILE, REPORT_FILE].some((name) => isFile(join(folder, name)));
}
