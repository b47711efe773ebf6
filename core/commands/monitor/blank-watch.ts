import { hasCode } from '../../base/errors.ts';
import type { Screen } from '../../device/screen/screen.ts';
import type { Config } from '../../model/config.ts';

/** Tells when a screen has stayed blank, once for each time that it does. */
export class BlankWatch {
  streak = 0;
  isInEpisode = false;

  constructor(
    private readonly screen: Pick<Screen, 'assertUsable' | 'isSecure'>,
    private readonly settings: Config['sentinel'],
  ) {}

  /** Takes the next frame's grey deviation, and returns whether an episode begins with it. */
  async begins(deviation: number, signal: AbortSignal): Promise<boolean> {
    if (deviation >= this.settings.blank_stddev) {
      this.streak = 0;
      this.isInEpisode = false;
      return false;
    }
    this.streak++;
    if (this.isInEpisode || this.streak < this.settings.blank_min_frames) return false;
    this.isInEpisode = await this.#isOnShow(signal);
    if (!this.isInEpisode) this.streak = 0;
    return this.isInEpisode;
  }

  /** An idle phone goes to sleep, and a secure window is captured as black. Neither is a bug. */
  async #isOnShow(signal: AbortSignal): Promise<boolean> {
    try {
      await this.screen.assertUsable(signal);
    } catch (error) {
      if (hasCode(error, 'device-locked')) return false;
      throw error;
    }
    return !(await this.screen.isSecure(signal));
  }
}
