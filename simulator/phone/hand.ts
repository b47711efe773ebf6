import type { Touch } from '../apps/app.ts';

export type Fingertip = Pick<Touch, 'id' | 'x' | 'y'>;

/** Makes touches of lists that each state every finger that is down. */
export class Hand {
  #down = new Map<number, Fingertip>();

  /** `firstId` keeps its fingers apart from those of other hands. */
  constructor(
    private readonly firstId: number,
    private readonly send: (touch: Touch) => void,
  ) {}

  place(fingers: Fingertip[]): void {
    const before = this.#down;
    this.#down = new Map(fingers.map((finger) => [finger.id, finger]));
    for (const [id, finger] of before) {
      if (!this.#down.has(id)) this.#touch('up', finger);
    }
    for (const [id, finger] of this.#down) {
      const from = before.get(id);
      if (!from) this.#touch('down', finger);
      else if (from.x !== finger.x || from.y !== finger.y) this.#touch('move', finger);
    }
  }

  #touch(phase: Touch['phase'], { id, x, y }: Fingertip): void {
    this.send({ phase, id: this.firstId + id, x, y });
  }
}
