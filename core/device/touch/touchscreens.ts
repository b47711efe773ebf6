import { clamp, type Point, type Size } from '../../model/geometry.ts';
import type { Touchscreen } from '../../model/recording.ts';

/** The devices in `getevent -lp` that report where fingers are. */
export function parseTouchscreens(text: string): Touchscreen[] {
  const candidates = text.split(/^(?=add device )/m).flatMap((device) => {
    const x = rangeOf('ABS_MT_POSITION_X', device);
    const y = rangeOf('ABS_MT_POSITION_Y', device);
    const path = /^add device \d+: (\S+)/.exec(device)?.[1] ?? null;
    const name = /^[ \t]*name:\s*"(.*)"/m.exec(device)?.[1] ?? '';
    const isDirect = device.includes('INPUT_PROP_DIRECT');
    return x && y ? [{ isDirect, screen: { path, name, x, y } }] : [];
  });
  // Touchpads and some sensors claim the same axes, but old panels do not say that they are direct.
  const direct = candidates.filter(({ isDirect }) => isDirect);
  return (direct.length > 0 ? direct : candidates).map(({ screen }) => screen);
}

function rangeOf(axis: string, device: string): [number, number] | undefined {
  const line = new RegExp(String.raw`\b${axis} *: value -?\d+, min (-?\d+), max (-?\d+)`);
  const found = line.exec(device);
  const [least, most] = [Number(found?.[1]), Number(found?.[2])];
  return most > least ? [least, most] : undefined;
}

/** A display, and the quarter turns by which it is turned now. */
export interface Orientation {
  naturalSize: Size;
  rotation: number;
}

/** A panel has units of its own, and does not turn with the display. */
export function panelToDisplay(
  [rawX, rawY]: Point,
  panel: Touchscreen,
  { naturalSize: { width, height }, rotation }: Orientation,
): Point {
  const toPixel = (raw: number, [least, most]: [number, number], side: number): number =>
    clamp(Math.round(((raw - least) / (most - least)) * side), 0, side - 1);
  const x = toPixel(rawX, panel.x, width);
  const y = toPixel(rawY, panel.y, height);
  switch (rotation) {
    case 1:
      return [y, width - 1 - x];
    case 2:
      return [width - 1 - x, height - 1 - y];
    case 3:
      return [height - 1 - y, x];
    default:
      return [x, y];
  }
}
