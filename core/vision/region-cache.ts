import { isUnchanged } from './frame.ts';
import type { Cutout } from './picture.ts';

/** An entry can hold on to a whole frame, so only the questions now in play are kept. */
const MAX_ENTRIES = 48;

/** Keeps an answer for as long as the pixels that it came from stay the same. */
export class RegionCache {
  readonly #entries = new Map<string, { cutout: Cutout; answer: unknown }>();

  /** @param question Its first part names its kind, and so the type of its answer. */
  async answer<Answer>(
    question: [kind: string, ...details: unknown[]],
    cutout: Cutout,
    work: () => Promise<Answer>,
  ): Promise<Answer> {
    const key = JSON.stringify(question);
    // The pixels that gave the answer stay the reference, so a slow fade cannot creep past.
    // A colour's tolerance can be finer than the video's noise.
    const known = this.#entries.get(key);
    const isCurrent = known && isUnchanged(known.cutout, cutout, question[0] === 'color');
    const entry = isCurrent ? known : { cutout, answer: await work() };

    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const [oldest] = this.#entries.keys();
    if (this.#entries.size > MAX_ENTRIES && oldest !== undefined) this.#entries.delete(oldest);
    return entry.answer as Answer;
  }
}
