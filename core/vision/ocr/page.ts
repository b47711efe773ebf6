import { type Box, sizeOf } from '../../model/geometry.ts';
import { normalizeText } from '../../model/text-match.ts';
import type { Surface } from '../kernels/surface.ts';

export interface Reading {
  text: string;
  /** The reader's own, from 0 to 1. */
  confidence: number;
}

export type TextLine = Reading & { bbox: Box };

export interface LineReader {
  read(line: Surface): Promise<Reading>;
}

/** The lines of an area, in reading order. Each is read only once a question needs it. */
export type Page = { bbox: Box; reading?: Reading }[];

const MIN_CONFIDENCE = 0.5;
/** Two lines with the same words differ in shape by less than this factor. */
const TWIN_SHAPE = 1.3;
/** A line's width in heights: its margins, and each wide or narrow character. */
const MARGINS = 0.4;
const WIDE = 0.72;
const NARROW = 0.36;
const WIDE_CHARACTER = /[\u1100-\u11ff\u2e80-\ud7af]/u;

export function legibleLines(page: Page): TextLine[] {
  return page.flatMap(({ bbox, reading }) =>
    reading?.text && reading.confidence >= MIN_CONFIDENCE ? { ...reading, bbox } : [],
  );
}

export function equalLine(page: Page, wanted: string): TextLine | undefined {
  return legibleLines(page).find(({ text }) => normalizeText(text) === normalizeText(wanted));
}

/**
 * The line to read next, or nothing once the page answers the question. An equal text beats every
 * other, so after one is found only lines of its shape are left. Without `wanted`, all are read.
 */
export function nextToRead(page: Page, wanted?: string): Page[number] | undefined {
  const unread = page.filter(({ reading }) => !reading);
  if (wanted === undefined) return unread[0];

  const equal = equalLine(page, wanted);
  const shape = equal ? shapeOf(equal.bbox) : likelyShapeOf(wanted);
  const misfit = ({ bbox }: Page[number]): number => Math.abs(Math.log(shapeOf(bbox) / shape));
  const [likeliest] = unread.sort((a, b) => misfit(a) - misfit(b));
  return likeliest && (!equal || misfit(likeliest) < Math.log(TWIN_SHAPE)) ? likeliest : undefined;
}

function shapeOf(box: Box): number {
  const { width, height } = sizeOf(box);
  return width / height;
}

function likelyShapeOf(text: string): number {
  const widths = Array.from(text.trim(), (each) => (WIDE_CHARACTER.test(each) ? WIDE : NARROW));
  return widths.reduce((sum, width) => sum + width, MARGINS);
}
