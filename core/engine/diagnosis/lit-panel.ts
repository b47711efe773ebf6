import { cellsOf } from '../change/motion-map.ts';
import { areaOf, type Box, scaleBetween, scaleBox, sizeOf } from '../../model/geometry.ts';
import type { Frame } from '../../vision/frame.ts';

/** Under a veil of 40% black or more, no colour is stronger. */
const BRIGHTEST_VEILED = 160;
/** Shares of the screen. */
const STATUS_BAR = 0.04;
const NARROWEST_VEIL = 0.08;
const VEIL_BESIDE_SHEET = 0.2;
const SMALLEST_PANEL = 0.08;
const MOST_OFF_CENTRE = 0.08;
/** The lit share of a panel. Things that stand on a dark backdrop leave more gaps. */
const SOLID_COVER = 0.75;
/** A row or column with fewer lit cells holds only a sparkle. */
const FEWEST_LIT = 3;

export interface Panel {
  box: Box;
  /** The share of it that is lit. */
  fill: number;
}

/** The one lit part in the middle of a screen whose rest is dim, as around a game's dialog. */
export function litPanel(frame: Frame): Panel | undefined {
  const part = litPart(frame);
  return part && Math.min(...part.veils) >= NARROWEST_VEIL ? part : undefined;
}

/** A solid panel over a dimmed screen. A sheet or a poster that hangs from an edge is one too. */
export function coverOf(frame: Frame): Box | undefined {
  const part = litPart(frame);
  if (!part || part.fill < SOLID_COVER) return undefined;
  const isCover =
    Math.min(...part.veils) >= NARROWEST_VEIL || Math.max(...part.veils) >= VEIL_BESIDE_SHEET;
  return isCover ? part.box : undefined;
}

/** `veils` are the dim shares of the screen's longer side, before and after the part. */
function litPart(frame: Frame): (Panel & { veils: number[] }) | undefined {
  const cells = cellsOf(frame);
  const { width, height, data } = cells;
  const inColumn = Array.from({ length: width }, () => 0);
  const inRow = Array.from({ length: height }, () => 0);
  let lit = 0;
  for (let y = Math.round(STATUS_BAR * height); y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 3 * (y * width + x);
      if (Math.max(...data.subarray(at, at + 3)) <= BRIGHTEST_VEILED) continue;
      inColumn[x] = (inColumn[x] ?? 0) + 1;
      inRow[y] = (inRow[y] ?? 0) + 1;
      lit++;
    }
  }

  const [left, right] = litSpan(inColumn);
  const [top, bottom] = litSpan(inRow);
  const box: Box = [left, top, right, bottom];
  // A dialog may be as wide as an upright screen, or as high as one on its side.
  const margins = width < height ? [top, height - bottom] : [left, width - right];
  const veils = margins.map((margin) => margin / Math.max(width, height));
  const isPanel =
    areaOf(box) >= SMALLEST_PANEL * width * height &&
    Math.abs(left + sizeOf(box).width / 2 - width / 2) <= MOST_OFF_CENTRE * width;
  if (!isPanel) return undefined;
  return { box: scaleBox(box, scaleBetween(cells, frame.size)), fill: lit / areaOf(box), veils };
}

function litSpan(counts: number[]): [from: number, to: number] {
  const isLit = (count: number): boolean => count >= FEWEST_LIT;
  return [Math.max(0, counts.findIndex(isLit)), counts.findLastIndex(isLit) + 1];
}
