import type { VideoUpdate } from '../../../core/commands/live/mirror-update.ts';
import { decodeLast } from './h264.ts';
import { type Picture, pictureOfFile } from './picture.ts';

/** A past picture. It stays encoded until somebody scrubs to it. */
export interface Moment {
  at: number;
  load: () => Promise<Picture>;
}

const KEPT_MS = 10_000;

/** The last seconds of the screen. */
export class History {
  #moments: Moment[] = [];
  #group: { config: Uint8Array; pictures: Uint8Array[] } | undefined;

  get moments(): Moment[] {
    return [...this.#moments];
  }

  addVideo({ config, pictures, display }: VideoUpdate, acceleration: HardwareAcceleration): void {
    if (config) this.#group = { config, pictures: [] };
    const group = this.#group;
    if (!group) return;
    for (const picture of pictures) {
      const count = group.pictures.push(picture);
      this.#add(async () => ({
        image: await decodeLast(group.config, group.pictures.slice(0, count), acceleration),
        display,
      }));
    }
  }

  addStill(file: Blob): void {
    this.#add(() => pictureOfFile(file));
  }

  clear(): void {
    this.#moments = [];
    this.#group = undefined;
  }

  #add(load: Moment['load']): void {
    const at = performance.now();
    this.#moments.push({ at, load });
    // A picture counts until the next one replaces it.
    while ((this.#moments[1]?.at ?? at) < at - KEPT_MS) this.#moments.shift();
  }
}
