import { isUnchanged } from './frame.ts';
import type { Cutout } from './picture.ts';

/** An entry can hold on to a whole frame, so only the questions now in play are kept. */
const MAX_ENTRIES = 24;

/** Keeps an answer for as long as the pixels that it came from stay the same. */
export class RegionCache<Answer> {
  readonly #entries = new Map<string, { cutout: Cutout; answer: Answer }>();

  async answer(question: string, cutout: Cutout, work: () => Promise<Answer>): Promise<Answer> {
    // The pixels that gave the answer stay the reference, so a slow fade cannot creep past.
    const known = this.#entries.get(question);
    const isCurrent = known && isUnchanged(known.cutout, cutout);
    const entry = isCurrent ? known : { cutout, answer: await work() };

    this.#entries.delete(question);
    this.#entries.set(question, entry);
    const [oldest] = this.#entries.keys();
    if (this.#entries.size > MAX_ENTRIES && oldest !== undefined) this.#entries.delete(oldest);
    return entry.answer;
  }
}
