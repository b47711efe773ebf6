import { areaOf, type Box, formatBox, intersect } from '../geometry.ts';
import { type Complaint, error, under, warning } from '../problem.ts';
import { compilePattern } from '../text-match.ts';
import { type Leaf, partsOf, type Recognition, usesRoi } from './recognition.ts';

type Screen = [width: number, height: number] | undefined;

/** What the schema cannot say about a recognition. Paths are relative to it. */
export function checkRecognition(recognition: Recognition, screen?: Screen): Complaint[] {
  return partsOf(recognition).flatMap(({ part, path }) => under(path, checkPart(part, screen)));
}

function checkPart(part: Recognition, screen: Screen): Complaint[] {
  if (part.type === 'or') return [];
  if (part.type === 'and') {
    const last = part.all_of.length - 1;
    if (part.box_index <= last) return [];
    return [error('invalid-value', ['box_index'], `"box_index" must be from 0 to ${last}.`)];
  }
  const roiFault = part.roi && describeRoiFault(part, part.roi, screen);
  return [...checkPattern(part), ...(roiFault ? [warning('roi', ['roi'], roiFault)] : [])];
}

function checkPattern(leaf: Leaf): Complaint[] {
  if (!('match' in leaf) || leaf.match !== 'regex') return [];
  const fault = patternFault(leaf.expected);
  return fault ? [error('invalid-value', ['expected'], `"expected" ${fault}`)] : [];
}

/** Why a text is no regular expression, worded to follow the name of its field. */
export function patternFault(pattern: string): string | undefined {
  try {
    compilePattern(pattern);
    return undefined;
  } catch (cause) {
    const detail = String(cause).split(': ').at(-1);
    return `is not a regular expression: ${detail}. Escape a sign with \\\\.`;
  }
}

function describeRoiFault(leaf: Leaf, roi: Box, screen: Screen): string | undefined {
  if (!usesRoi(leaf)) return `"roi" has no effect on "${leaf.type}". Remove it.`;
  if (areaOf(roi) === 0) {
    return `The ROI ${formatBox(roi)} is empty. Give two corners, [x1, y1, x2, y2], not a size.`;
  }
  if (!screen) return undefined;

  // The phone may turn during a task, so the ROI may be meant for either orientation.
  const [width, height] = screen;
  const visible =
    areaOf(intersect(roi, [0, 0, width, height])) + areaOf(intersect(roi, [0, 0, height, width]));
  if (visible > 0) return undefined;
  return `The ROI ${formatBox(roi)} lies outside the task's ${width}×${height} screen.`;
}
