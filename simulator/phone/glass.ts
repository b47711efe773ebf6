import type { Touch } from '../apps/app.ts';
import type { Display } from './display.ts';
import { type Fingertip, Hand } from './hand.ts';
import { Signal } from './signal.ts';

export type KernelEvent = [type: string, code: string, value: number | 'DOWN' | 'UP'];

export const SLOTS = 10;
/** Like many real panels, it is finer than the display. */
export const UNITS_PER_PIXEL = 10;
const FIRST_FINGER_ID = 1000;

/** The touch panel, which speaks multi-touch protocol B. Injected input never passes through it. */
export class Glass {
  /** The kernel's events for one report, up to its SYN_REPORT. */
  readonly reports = new Signal<KernelEvent[]>();
  readonly #hand = new Hand(FIRST_FINGER_ID, (touch) => this.#touches.push(touch));
  readonly #touches: Touch[] = [];
  /** What the kernel last sent for each slot's axes, which it does not send again. */
  readonly #sent = new Map<string, number>();
  #slot = 0;
  #trackingId = 0;
  #isTouched = false;

  constructor(
    private readonly display: Display,
    private readonly deliver: (touch: Touch) => void,
  ) {}

  /** Puts these fingers on the glass, in display pixels, and lifts the others. An id is a slot. */
  place(fingers: Fingertip[]): void {
    this.#hand.place(fingers);
    const touches = this.#touches.splice(0);
    if (touches.length === 0) return;

    const events = touches.flatMap((touch) => this.#eventsOf(touch));
    const isTouched = fingers.length > 0;
    if (isTouched !== this.#isTouched)
      events.push(['EV_KEY', 'BTN_TOUCH', isTouched ? 'DOWN' : 'UP']);
    this.#isTouched = isTouched;
    this.reports.emit([...events, ['EV_SYN', 'SYN_REPORT', 0]]);
    touches.forEach(this.deliver);
  }

  #eventsOf(touch: Touch): KernelEvent[] {
    const events: KernelEvent[] = [];
    const slot = touch.id - FIRST_FINGER_ID;
    if (slot !== this.#slot) events.push(['EV_ABS', 'ABS_MT_SLOT', slot]);
    this.#slot = slot;
    if (touch.phase === 'up') return [...events, ['EV_ABS', 'ABS_MT_TRACKING_ID', -1]];
    if (touch.phase === 'down') events.push(['EV_ABS', 'ABS_MT_TRACKING_ID', this.#trackingId++]);

    const [x, y] = this.#unturned(touch);
    for (const [axis, pixel] of Object.entries({ ABS_MT_POSITION_X: x, ABS_MT_POSITION_Y: y })) {
      const value = Math.round(pixel * UNITS_PER_PIXEL);
      if (this.#sent.get(slot + axis) !== value) events.push(['EV_ABS', axis, value]);
      this.#sent.set(slot + axis, value);
    }
    return events;
  }

  /** The panel does not turn with the display. */
  #unturned({ x, y }: Touch): [number, number] {
    const right = this.display.naturalSize.width - 1;
    const bottom = this.display.naturalSize.height - 1;
    switch (this.display.rotation) {
      case 0:
        return [x, y];
      case 1:
        return [right - y, x];
      case 2:
        return [right - x, bottom - y];
      case 3:
        return [y, bottom - x];
    }
  }
}
