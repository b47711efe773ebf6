import { sameSize } from '../../../core/model/geometry.ts';
import { useMirror } from '../mirror-state.ts';
import { type Picture, pixelSizeOf } from './picture.ts';
import { Shot } from './shot.ts';

/** How far back a picture is compared with, to tell what moves. */
const EARLIER_MS = 250;

/** Draws the picture on show. React only places its canvas, so a frame costs no render. */
class Viewer {
  readonly canvas = document.createElement('canvas');
  /** Counts the pictures drawn. */
  drawn = 0;
  readonly #context = this.canvas.getContext('2d', { alpha: false });
  readonly #listeners = new Set<() => void>();
  readonly #pauses = new Set<string>();
  #shown: Picture | undefined;
  #shot: Shot | undefined;
  /** The newest live picture, where it is not the one on show. */
  #waiting: Picture | undefined;
  /** The last live picture, while something else is on show. */
  #covered: Picture | undefined;
  #isLiveShown = true;
  #past: { picture: Picture; at: number }[] = [];

  /** Whether what is on show follows the phone. */
  get isLive(): boolean {
    return this.#pauses.size === 0;
  }

  showLive(picture: Picture): void {
    this.#waiting?.image.close();
    this.#waiting = picture;
    requestAnimationFrame(() => this.#catchUp());
  }

  /** Shows a past picture or a file. Pause first. */
  showInstead(picture: Picture): void {
    if (this.#isLiveShown) this.#covered = this.#shown;
    else this.#shown?.image.close();
    this.#isLiveShown = false;
    this.#draw(picture);
  }

  /** Keeps the picture on show until every `reason` has been resumed. */
  pause(reason: string): void {
    this.#pauses.add(reason);
  }

  resume(reason: string): void {
    if (!this.#pauses.delete(reason) || !this.isLive) return;
    if (!this.#isLiveShown) {
      this.#shown?.image.close();
      this.#isLiveShown = true;
      this.#draw(this.#covered);
      this.#covered = undefined;
    }
    this.#catchUp();
  }

  /** Forgets the live pictures, as when another device is chosen. */
  clear(): void {
    for (const picture of [this.#waiting, this.#covered]) picture?.image.close();
    for (const { picture } of this.#past.splice(0)) picture.image.close();
    this.#waiting = this.#covered = undefined;
    if (!this.#isLiveShown) return;
    this.#shown?.image.close();
    this.#draw(undefined);
  }

  /** The very picture on show. */
  shot(): Shot | undefined {
    this.#shot ??= this.#shown && new Shot(this.#shown);
    return this.#shot;
  }

  /** The live picture of a moment ago, if the screen is moving and that is later than `since`. */
  earlierShot(since: number): Shot | undefined {
    const [oldest] = this.#past;
    const isRecent = oldest && oldest.at > Math.max(since, performance.now() - 4 * EARLIER_MS);
    return isRecent && this.isLive ? new Shot(oldest.picture) : undefined;
  }

  /** Returns a function that unsubscribes. */
  onDraw(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #catchUp(): void {
    const picture = this.#waiting;
    if (!picture || !this.isLive) return;
    this.#waiting = undefined;
    if (this.#shown) this.#retire(this.#shown);
    this.#draw(picture);
  }

  #retire(picture: Picture): void {
    const at = performance.now();
    if (at - (this.#past.at(-1)?.at ?? -Infinity) < EARLIER_MS) return picture.image.close();
    if (this.#past.push({ picture, at }) > 2) this.#past.shift()?.picture.image.close();
  }

  #draw(picture: Picture | undefined): void {
    this.#shown = picture;
    this.#shot = undefined;
    if (!picture) return useMirror.setState({ size: null });

    const { width, height } = pixelSizeOf(picture);
    if (!sameSize(this.canvas, { width, height })) Object.assign(this.canvas, { width, height });
    this.#context?.drawImage(picture.image, 0, 0);
    this.drawn++;
    const { size } = useMirror.getState();
    if (!size || !sameSize(size, picture.display)) useMirror.setState({ size: picture.display });
    for (const listener of this.#listeners) listener();
  }
}

export const viewer = new Viewer();
