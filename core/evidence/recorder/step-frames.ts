import type { Frame } from '../../vision/frame.ts';
import { encodePng, encodeThumbnail } from '../../vision/image-file.ts';
import { numbered, type RunFiles } from './run-files.ts';

interface StepFrame {
  step: number;
  frame: Frame;
  at: number;
  saved?: Promise<string | undefined>;
}

const HISTORY_FRAMES = 12;

/** The screen at each step: small for the filmstrip, and the last few whole, for want of video. */
export class StepFrames {
  readonly #recent: StepFrame[] = [];

  constructor(private readonly files: RunFiles) {}

  /** Returns the thumbnail's file. */
  add(step: number, frame: Frame, at: number): Promise<string | undefined> {
    this.#recent.push({ step, frame, at });
    if (this.#recent.length > HISTORY_FRAMES) this.#recent.shift();
    return this.files.write(`steps/${numbered(step + 1, 3)}.jpg`, encodeThumbnail(frame));
  }

  /** Holds the frames since `time`, and returns the means to save them later. */
  hold(time: number): () => Promise<string[]> {
    const held = this.#recent.filter(({ at }) => at >= time);
    return async () => {
      const names: (string | undefined)[] = [];
      for (const each of held) {
        const name = `history/${numbered(each.step + 1, 3)}.png`;
        each.saved ??= this.files.write(name, encodePng(each.frame));
        names.push(await each.saved);
      }
      return names.filter((name) => name !== undefined);
    };
  }
}
