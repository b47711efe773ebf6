import type { Touch } from '../../app.ts';

/** How far a finger strays before its tap becomes a drag. */
const SLOP = 14;
const GLIDE_MS = 360;
const MAX_GLIDE = 320;
/** The speed at release is measured over this long. */
const SPEED_WINDOW_MS = 100;

interface Drag {
  finger: number;
  startY: number;
  startOffset: number;
  scrolling: boolean;
  trail: { y: number; time: number }[];
}

/** The position of a list that is dragged up and down, and glides a little when let go. */
export class Scroller {
  readonly #range: number;
  #offset = 0;
  #drag?: Drag;
  #glide = { start: 0, distance: 0 };

  constructor(range: number) {
    this.#range = range;
  }

  offset(now: number): number {
    const elapsed = Math.min(1, (now - this.#glide.start) / GLIDE_MS);
    const eased = 1 - (1 - elapsed) ** 3;
    return Math.max(0, Math.min(this.#range, this.#offset + this.#glide.distance * eased));
  }

  /** Takes a touch in design units. Returns whether it is scrolling the list. */
  touch({ phase, id, y }: Touch, now: number): boolean {
    if (phase === 'down' && (!this.#drag || this.#drag.finger === id)) {
      this.#offset = this.offset(now);
      this.#glide = { start: now, distance: 0 };
      this.#drag = {
        finger: id,
        startY: y,
        startOffset: this.#offset,
        scrolling: false,
        trail: [],
      };
    }
    const drag = this.#drag;
    if (drag?.finger !== id) return false;

    drag.trail = [
      ...drag.trail.filter(({ time }) => now - time <= SPEED_WINDOW_MS),
      { y, time: now },
    ];
    drag.scrolling ||= Math.abs(y - drag.startY) > SLOP;
    if (drag.scrolling) this.#offset = drag.startOffset + drag.startY - y;
    if (phase === 'up') {
      this.#drag = undefined;
      if (drag.scrolling) this.#glide = { start: now, distance: glideDistance(drag, y, now) };
    }
    return drag.scrolling;
  }
}

function glideDistance({ trail: [earliest] }: Drag, y: number, now: number): number {
  if (!earliest || earliest.time === now) return 0;
  const speed = (earliest.y - y) / (now - earliest.time);
  // A cubic ease-out starts at three times its mean speed.
  return Math.max(-MAX_GLIDE, Math.min(MAX_GLIDE, (speed * GLIDE_MS) / 3));
}
