import { type Box, boxOf, grow, intersect, sizeOf } from '../../../model/geometry.ts';
import { type Frame, toPicture } from '../../../vision/frame.ts';
import { type Raster, readRgb } from '../../../vision/pixels.ts';

/** In heights of the text: how far from it a button's rim may be. */
const REACH = { across: 3.5, down: 1.2 };
/** A rim is sharp, where a button's own shading is gradual. */
const RIM = { levels: 36, pixels: 3, share: 0.75 };
/** In heights of the text. The words on a button are centred, or nearly so beside an icon. */
const MOST_OFF_CENTRE = 1.5;

/** Whether a line of text has a rim close by on all four sides, as the words on a button do. */
export function isOnPlate(frame: Frame, line: Box): boolean {
  const text = toPicture(frame, line);
  const { height } = sizeOf(text);
  const reach = grow(text, Math.round(REACH.across * height), Math.round(REACH.down * height));
  const window = intersect(reach, boxOf(frame.picture));
  const pixels = readRgb(frame.picture, window);
  const [left, top] = [text[0] - window[0], text[1] - window[1]];
  const [right, bottom] = [text[2] - window[0], text[3] - window[1]];

  // The middle half of each side, which a round corner does not bend.
  const rows = middleOf(top, bottom).map((y) => y * pixels.width);
  const columns = middleOf(left, right);
  const gaps = [
    gapToRim(pixels, rows, left, -1, left),
    gapToRim(pixels, rows, right - 1, 1, pixels.width - right),
    gapToRim(pixels, columns, top * pixels.width, -pixels.width, top),
    gapToRim(pixels, columns, (bottom - 1) * pixels.width, pixels.width, pixels.height - bottom),
  ];
  const [before = Infinity, after = Infinity] = gaps;
  return gaps.every(Number.isFinite) && Math.abs(before - after) <= MOST_OFF_CENTRE * height;
}

function middleOf(from: number, to: number): number[] {
  const quarter = Math.floor((to - from) / 4);
  return Array.from({ length: to - from - 2 * quarter }, (_, at) => from + quarter + at);
}

/** Walks parallel lanes of pixels outwards, until most of them cross an edge at once. */
function gapToRim(
  { data }: Raster,
  lanes: number[],
  start: number,
  stride: number,
  room: number,
): number {
  const differs = (a: number, b: number): boolean =>
    [0, 1, 2].some(
      (color) => Math.abs((data[3 * a + color] ?? 0) - (data[3 * b + color] ?? 0)) >= RIM.levels,
    );
  for (let gap = 0; gap + RIM.pixels <= room; gap++) {
    const at = start + gap * stride;
    const crossing = lanes.filter((lane) => differs(at + lane, at + lane + RIM.pixels * stride));
    if (crossing.length >= RIM.share * lanes.length) return gap;
  }
  return Infinity;
}
