import { clamp, type Point, type Size } from '../../../core/model/geometry.ts';
import { send } from './hand.ts';

const LONGEST_MS = 60_000;

/** A finger on the phone, from down to up. Times are those of the events. */
export class Stroke {
  constructor(
    point: Point,
    private readonly startedAt: number,
  ) {
    send({ kind: 'down', point });
  }

  move(point: Point): void {
    send({ kind: 'move', point });
  }

  end(point: Point, at: number): void {
    send({ kind: 'up', point, held_ms: Math.min(Math.round(at - this.startedAt), LONGEST_MS) });
  }
}

const WHEEL_REST_MS = 200;
/** Of the shorter side. Any shorter, and Android would take the drag for a tap. */
const LEAST_WHEEL_SHARE = 0.08;

let wheel: { stroke: Stroke; point: Point; timer?: ReturnType<typeof setTimeout> } | undefined;

/** Games seldom heed a mouse wheel, so it drags a finger, which lifts when the wheel rests. */
export function turnWheel(at: Point, [dx, dy]: Point, display: Size): void {
  const length = Math.hypot(dx, dy);
  if (length === 0) return;
  const least = wheel ? 0 : Math.min(display.width, display.height) * LEAST_WHEEL_SHARE;
  const stretch = Math.max(1, least / length);

  const turning = (wheel ??= { stroke: new Stroke(at, performance.now()), point: at });
  const [x, y] = turning.point;
  turning.point = clampTo(display, [x - dx * stretch, y - dy * stretch]);
  turning.stroke.move(turning.point);
  clearTimeout(turning.timer);
  turning.timer = setTimeout(endWheel, WHEEL_REST_MS);
}

export function endWheel(): void {
  clearTimeout(wheel?.timer);
  wheel?.stroke.end(wheel.point, performance.now());
  wheel = undefined;
}

export function clampTo({ width, height }: Size, [x, y]: Point): Point {
  return [clamp(Math.round(x), 0, width - 1), clamp(Math.round(y), 0, height - 1)];
}
