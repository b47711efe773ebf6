import { PlayproofError } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { type Box, boxOf, intersect, type Size, sizeOf } from '../model/geometry.ts';
import { showValue } from '../model/json-value.ts';

/** A line of a YOLO label file: a box's centre and size, as fractions of its image. */
export interface Label {
  classId: number;
  place: [cx: number, cy: number, width: number, height: number];
}

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const LEAST_SIDE_PIXELS = 2;

export async function readLabels(file: string, classCount: number): Promise<Label[]> {
  return parseLabels(await readText(file), file, classCount);
}

/** `file` only names the text in errors. */
export function parseLabels(text: string, file: string, classCount: number): Label[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const label = parseLine(line.trim(), classCount);
    if (typeof label !== 'string') return label;
    throw new PlayproofError('invalid-file', `${file}:${index + 1}: ${label}`);
  });
}

/** The label, or what is wrong with it. */
function parseLine(line: string, classCount: number): Label | string {
  const words = line.split(/\s+/);
  if (words.length !== 5 || !words.every((word) => DECIMAL.test(word))) {
    return `A label is five numbers, "class cx cy w h", not ${showValue(line)}.`;
  }
  const [classId = 0, cx = 0, cy = 0, width = 0, height = 0] = words.map(Number);
  if (!Number.isInteger(classId) || classId < 0 || classId >= classCount) {
    return `There is no class ${classId}: the ids go from 0 to ${classCount - 1}. Correct it, or name the new class.`;
  }
  const place: Label['place'] = [cx, cy, width, height];
  if (place.some((value) => value < 0 || value > 1)) {
    return 'A box is given in fractions from 0 to 1. Divide pixels by the size of the image.';
  }
  if (width === 0 || height === 0) return 'The box has no area. Remove the line.';
  return { classId, place };
}

export function formatLabels(labels: Label[]): string {
  const lineOf = ({ classId, place }: Label): string =>
    `${classId} ${place.map((value) => value.toFixed(6)).join(' ')}\n`;
  return labels.map(lineOf).join('');
}

/** Clips a box of pixels to its image. Undefined where next to nothing is left. */
export function labelAround(classId: number, box: Box, image: Size): Label | undefined {
  const clipped = intersect(box, boxOf(image));
  const { width, height } = sizeOf(clipped);
  if (Math.min(width, height) < LEAST_SIDE_PIXELS) return undefined;
  const [cx, cy] = [clipped[0] + width / 2, clipped[1] + height / 2];
  return {
    classId,
    place: [cx / image.width, cy / image.height, width / image.width, height / image.height],
  };
}
