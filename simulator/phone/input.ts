import type { Touch } from '../apps/app.ts';
import type { InputRecord } from '../events.ts';
import type { Fault } from '../options.ts';
import type { Profile } from '../profiles.ts';
import type { Compositor } from './compositor.ts';
import type { Display } from './display.ts';
import { GestureReader } from './gestures.ts';
import { Glass } from './glass.ts';
import { KEY } from './keycodes.ts';
import type { Power } from './power.ts';
import type { Processes } from './processes.ts';
import { Signal } from './signal.ts';
import { arrivalClock, PollingDelivery } from './touch-delivery.ts';
import type { Window, Windows } from './windows.ts';

/** What every injector is told under the `input-denied` fault. */
export const INJECTION_DENIED =
  'java.lang.SecurityException: Injecting input events requires the caller (or the source of ' +
  'the instrumentation, if any) to have the INJECT_EVENTS permission.';

const SLOW_REDRAW_MS = 2000;
const MAX_FINGERS = 10;

interface Surroundings {
  compositor: Compositor;
  display: Display;
  faults: ReadonlySet<Fault>;
  power: Power;
  processes: Processes;
  profile: Profile;
  windows: Windows;
}

interface Finger {
  last: Touch;
  send(touch: Touch, now: number): void;
}

/** Records every input, and routes it to the system or to the focused window. */
export class Input {
  readonly received = new Signal<InputRecord>();
  readonly glass: Glass;
  clipboard = '';
  readonly #phone: Surroundings;
  readonly #gestures = new GestureReader();
  readonly #fingers = new Map<number, Finger>();
  readonly #earliestArrival: (() => number) | undefined;
  #polling: PollingDelivery | undefined;

  constructor(phone: Surroundings) {
    this.#phone = phone;
    this.glass = new Glass(phone.display, (touch) => this.touch(touch));
    this.#earliestArrival = phone.profile.shortestTouchMs > 0 ? arrivalClock() : undefined;
  }

  /** `stamp` is the event's own time; without one it is stamped on arrival. */
  touch(touch: Touch, stamp?: number): void {
    const now = stamp ?? performance.now();
    if (touch.phase === 'down' && !this.#fingers.has(touch.id)) {
      if (this.#fingers.size >= MAX_FINGERS) return;
      const downAt = stamp ?? this.#earliestArrival?.() ?? now;
      this.#fingers.set(touch.id, { last: touch, send: this.#route(downAt) });
    }
    const finger = this.#fingers.get(touch.id);
    if (!finger) return;
    finger.last = touch;
    if (touch.phase === 'up') this.#fingers.delete(touch.id);

    const gesture = this.#gestures.read(touch, now);
    if (gesture) {
      const recording = this.#phone.windows.focused?.surface.recording;
      this.#record({ ...gesture, stray: recording?.expects(gesture.x, gesture.y) === false });
    }
    finger.send(touch, now);
  }

  /** Lifts a finger whose sender has gone, so that it does not spoil every later gesture. */
  release(id: number): void {
    const finger = this.#fingers.get(id);
    if (finger) this.touch({ ...finger.last, phase: 'up' });
  }

  key(keycode: number): void {
    if (keycode === KEY.UNKNOWN) return;
    if (keycode === KEY.PASTE) return this.type(this.clipboard);
    this.#record({ kind: 'key', x: null, y: null, stray: false, keycode });

    const { power, processes } = this.#phone;
    const toggles = keycode === KEY.POWER;
    if (keycode === KEY.WAKEUP || (toggles && !power.awake)) power.wake();
    else if (keycode === KEY.SLEEP || toggles) power.sleep();
    else if (keycode === KEY.HOME && power.awake && !power.locked) processes.goHome();
    else this.#listener()?.surface.key(keycode, performance.now());
  }

  type(text: string): void {
    this.#record({ kind: 'text', x: null, y: null, stray: false, text });
    this.#listener()?.surface.type(text);
  }

  #listener(): Window | undefined {
    const window = this.#phone.windows.focused;
    return window?.process?.frozen ? undefined : window;
  }

  /** A finger stays with the window on which it came down. */
  #route(downAt: number): Finger['send'] {
    const { compositor, faults, profile } = this.#phone;
    const window = this.#listener();
    const deliver = (touch: Touch): void => {
      if (!window || window.surface !== this.#listener()?.surface) return;
      window.surface.touch(touch, performance.now());
      if (window.surface.recording) compositor.runFrame();
    };
    if (window?.kind !== 'app') return deliver;

    const deliverLate = (touch: Touch): void => void setTimeout(deliver, SLOW_REDRAW_MS, touch);
    const toApp = faults.has('slow-redraw') ? deliverLate : deliver;
    const { shortestTouchMs } = profile;
    if (shortestTouchMs === 0) return toApp;
    this.#polling ??= new PollingDelivery(shortestTouchMs);
    return this.#polling.finger(downAt, toApp);
  }

  #record(input: Omit<InputRecord, 't'>): void {
    this.received.emit({ t: Math.round(performance.timeOrigin + performance.now()), ...input });
  }
}
