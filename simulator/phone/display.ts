import type { Size } from '../apps/app.ts';
import { Signal } from './signal.ts';

export type Rotation = 0 | 1 | 2 | 3;

export const SHORT_SIDE_DP = 360;

/** The panel's size, and how it is turned. */
export class Display {
  readonly rotated = new Signal();
  readonly naturalSize: Size;
  #rotation: Rotation = 0;

  constructor(naturalSize: Size) {
    this.naturalSize = naturalSize;
  }

  get rotation(): Rotation {
    return this.#rotation;
  }

  get size(): Size {
    return this.turn(this.naturalSize);
  }

  /** Dots per inch, such that the short side is 360 dp. */
  get density(): number {
    const { width, height } = this.naturalSize;
    return Math.round((Math.min(width, height) / SHORT_SIDE_DP) * 160);
  }

  /** Turns a size from the natural orientation into the present one. */
  turn({ width, height }: Size): Size {
    return this.#rotation % 2 === 0 ? { width, height } : { width: height, height: width };
  }

  rotate(rotation: Rotation): void {
    if (rotation === this.#rotation) return;
    this.#rotation = rotation;
    this.rotated.emit();
  }
}
