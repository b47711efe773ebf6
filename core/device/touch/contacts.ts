import { clamp, distance, type Point } from '../../model/geometry.ts';

/** A line of `getevent -lt`. */
export interface InputEvent {
  /** By the device's monotonic clock. */
  seconds: number;
  /** Absent where getevent was given one node. */
  node: string | undefined;
  code: string;
  value: number;
}

/** A finger on a panel, in the panel's own units. */
export interface Contact {
  id: number;
  point: Point;
}

/** Every finger that is down at one SYN_REPORT. */
export interface Report {
  seconds: number;
  contacts: Contact[];
}

/** More than any panel tracks. Each report costs up to the square of its fingers. */
const MOST_FINGERS = 64;
const EVENT_LINE = /^\[ *(\d+\.\d+)\] +(?:(\S+): +)?\w+ +(\w+) +(DOWN|UP|[\da-f]{8})\b/;

export function parseInputEvent(line: string): InputEvent | undefined {
  const [, seconds, node, code, word = ''] = EVENT_LINE.exec(line) ?? [];
  if (code === undefined) return undefined;
  // Values are 32 bits wide, and ffffffff is -1.
  const value = /^[DU]/.test(word) ? Number(word === 'DOWN') : Number.parseInt(word, 16) | 0;
  return { seconds: Number(seconds), node, code, value };
}

interface Axes {
  x?: number;
  y?: number;
  isDown?: boolean;
  isHovering?: boolean;
}

/**
 * Follows one panel in either of the kernel's multi-touch protocols. B keeps a slot for each finger,
 * and sends only what changes. A lists every finger in each report, each closed by SYN_MT_REPORT.
 */
export class ContactReader {
  readonly #slots = new Map<number, Axes>();
  #slot = 0;
  #isProtocolA = false;
  #listed: Point[] = [];
  #last: Contact[] = [];

  /** Gives the report that this event completes, if any. */
  read({ seconds, code, value }: InputEvent): Report | undefined {
    const axes = this.#slots.get(this.#slot) ?? {};
    this.#slots.set(this.#slot, axes);
    switch (code) {
      case 'ABS_MT_SLOT':
        this.#slot = clamp(value, 0, MOST_FINGERS);
        break;
      case 'ABS_MT_TRACKING_ID':
        // The position stays: a new finger at the same x sends no x. And a finger that was down
        // before the recording began has sent no id, so it never counts.
        axes.isDown = value >= 0;
        break;
      case 'ABS_MT_POSITION_X':
        axes.x = value;
        break;
      case 'ABS_MT_POSITION_Y':
        axes.y = value;
        break;
      case 'ABS_MT_PRESSURE':
        axes.isHovering = value === 0;
        break;
      case 'BTN_TOUCH':
        // This also mends a lift that was lost when the kernel's buffer overran.
        if (value === 0) this.#liftAll();
        break;
      case 'SYN_MT_REPORT':
        this.#closeListed(axes);
        break;
      case 'SYN_REPORT':
        this.#last = this.#isProtocolA
          ? identify(this.#listed.splice(0).slice(0, MOST_FINGERS), this.#last)
          : this.#inSlots();
        return { seconds, contacts: this.#last };
    }
    return undefined;
  }

  #liftAll(): void {
    for (const axes of this.#slots.values()) axes.isDown = false;
    this.#listed = [];
  }

  /** Some panels of protocol A tell a lift by listing the finger once more, with no pressure. */
  #closeListed({ x, y, isDown = true, isHovering }: Axes): void {
    this.#isProtocolA = true;
    if (x !== undefined && y !== undefined && isDown && !isHovering) this.#listed.push([x, y]);
    this.#slots.clear();
  }

  #inSlots(): Contact[] {
    return [...this.#slots]
      .flatMap(([id, { x, y, isDown }]): Contact[] =>
        isDown && x !== undefined && y !== undefined ? [{ id, point: [x, y] }] : [],
      )
      .sort((a, b) => a.id - b.id);
  }
}

/** Protocol A need not name its fingers, so each takes the id of the nearest in the last report. */
function identify(points: Point[], last: Contact[]): Contact[] {
  const pairs = points
    .flatMap((point) =>
      last.map(({ id, point: was }) => ({ id, point, away: distance(was, point) })),
    )
    .sort((a, b) => a.away - b.away);
  const known = new Map<number, Point>();
  const unknown = new Set(points);
  for (const { id, point } of pairs) {
    if (!known.has(id) && unknown.delete(point)) known.set(id, point);
  }
  let free = 0;
  for (const point of unknown) {
    while (known.has(free)) free++;
    known.set(free, point);
  }
  return [...known].map(([id, point]) => ({ id, point })).sort((a, b) => a.id - b.id);
}
