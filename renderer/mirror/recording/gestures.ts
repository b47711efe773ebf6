import type { MirrorEvent } from '../../../core/commands/live/send-input.ts';
import { distance, type Point } from '../../../core/model/geometry.ts';
import type { Gesture } from '../../../core/model/gesture.ts';
import { LONG_PRESS_MS } from '../../../core/model/touch.ts';
import { KEYCODE } from '../touch/keycodes.ts';

/** Makes gestures of input events. Each is told with what `begin` gave as it began. */
export class GestureReader<Context> {
  #finger: { from: Point; context: Context } | undefined;
  #typing: { characters: string[]; context: Context } | undefined;

  constructor(
    private readonly begin: () => Context,
    private readonly onGesture: (gesture: Gesture, context: Context) => void,
    /** How far a finger can slip and still tap. */
    private readonly slop: number,
  ) {}

  read(event: MirrorEvent): void {
    if (event.kind === 'text') {
      this.#typing ??= { characters: [], context: this.begin() };
      this.#typing.characters = this.#typing.characters.concat(Array.from(event.text));
    } else if (event.kind === 'key') {
      if (event.keycode === KEYCODE.backspace && this.#typing?.characters.pop()) return;
      this.flush();
      this.onGesture({ kind: 'key', keycode: event.keycode }, this.begin());
    } else if (event.kind === 'down') {
      this.flush();
      this.#finger = { from: event.point, context: this.begin() };
    } else if (event.kind === 'up' && this.#finger) {
      const { from, context } = this.#finger;
      this.#finger = undefined;
      this.onGesture(this.#strokeOf(from, event.point, event.held_ms), context);
    }
  }

  /** Ends the text being typed. A task trims its text, so spaces at its ends become keys. */
  flush(): void {
    if (!this.#typing) return;
    const { characters, context } = this.#typing;
    this.#typing = undefined;
    const typed = characters.join('');
    const text = typed.trim();
    const before = typed.length - typed.trimStart().length;
    const spaces = (count: number): Gesture[] =>
      Array.from({ length: count }, () => ({ kind: 'key', keycode: KEYCODE.space }));
    const words: Gesture[] = text ? [{ kind: 'text', text }] : [];
    const after = typed.length - before - text.length;
    for (const gesture of [...spaces(before), ...words, ...spaces(after)]) {
      this.onGesture(gesture, context);
    }
  }

  #strokeOf(from: Point, to: Point, ms: number): Gesture {
    if (distance(from, to) >= this.slop) return { kind: 'swipe', from, to, ms };
    if (ms >= LONG_PRESS_MS) return { kind: 'long-press', point: from, ms };
    return { kind: 'tap', point: from };
  }
}
