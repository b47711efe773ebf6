import type { Control } from '../../model/described-screen.ts';
import { areaOf } from '../../model/geometry.ts';
import { type Frame, toPicture } from '../../vision/frame.ts';
import { readGrey } from '../../vision/pixels.ts';

const SHADES = 8;
const CHANGED_SHARE = 0.3;

/** How a control looks: the share of its pixels in each shade of grey. Moving it changes nothing. */
export type Appearance = number[];

export function appearanceOf({ bbox }: Control, frame: Frame): Appearance {
  const shares = Array.from({ length: SHADES }, () => 0);
  const region = toPicture(frame, bbox);
  if (areaOf(region) === 0) return shares;
  const { data } = readGrey(frame.picture, region);
  for (const level of data) {
    const shade = Math.floor((level * SHADES) / 256);
    shares[shade] = (shares[shade] ?? 0) + 1 / data.length;
  }
  return shares;
}

/** As when a grey button lights up. */
export function looksDifferent(before: Appearance, now: Appearance): boolean {
  const moved = before.reduce((sum, share, shade) => sum + Math.abs(share - (now[shade] ?? 0)), 0);
  return moved / 2 >= CHANGED_SHARE;
}
