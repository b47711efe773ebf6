import type { Cause } from '../../model/diagnosis.ts';
import {
  areaOf,
  type Box,
  boxOf,
  centerOf,
  contains,
  encloses,
  formatBox,
  formatSize,
  grow,
  intersect,
  isTurned,
  scaleBox,
  screenScale,
  type Size,
  sizeOf,
} from '../../model/geometry.ts';
import type { JsonPath } from '../../model/problem.ts';
import { type Hit, type Miss, WORTH_SHOWING } from '../../model/sighting.ts';
import {
  describeRecognition,
  isCombination,
  type Leaf,
  membersOf,
  type Recognition,
  usesRoi,
} from '../../model/task/recognition.ts';
import type { Task } from '../../model/task/task.ts';
import { normalizeText, similarity } from '../../model/text-match.ts';
import type { Look } from '../look.ts';
import { coverOf } from './lit-panel.ts';
import { findAtOtherSize } from './other-size.ts';

/** What one screen tells of a miss. */
export interface Clue {
  cause: Cause;
  reason: string;
  /** The part of the recognition that is at fault, and its path in there. */
  part: Recognition;
  path: JsonPath;
  /** What came nearest, or the thing itself where it was found elsewhere. */
  nearest?: Pick<Miss, 'bbox' | 'score' | 'text'>;
  /** The thing itself, where a run would not have looked. It is never acted on. */
  strayed?: Hit;
  /** How much larger than it was drawn the thing shows. */
  factor?: number;
}

type Screen = Task['screen'];
export interface Setting {
  screen: Screen;
  /** A dialog on this screen is known to be the one that the task is working in. */
  isOwnDialog?: boolean;
}

type Verdict = Omit<Clue, 'part' | 'path'>;

/** Where a dialog is up, a faint likeness is more likely the dialog's own art. */
const NEAR_ON_A_COVER = 0.65;
/** Of an "or", the member that says most explains it. */
const MOST_TELLING: Cause[] = [
  'outside_roi',
  'other_resolution',
  'dimmed_or_covered',
  'text_differs',
  'below_threshold',
];

/** Why a recognition misses on one screen, live or saved. Undefined where it hits. */
export async function examine(
  part: Recognition,
  look: Look,
  setting: Setting,
  path: JsonPath = [],
): Promise<Clue | undefined> {
  const sighting = await look.recognize(part);
  if (sighting.hit) return undefined;
  const { miss } = sighting;
  const plain = { reason: miss.reason, nearest: miss, part, path };
  if (part.inverse)
    return { ...plain, cause: miss.futile || miss.blind ? 'unusable' : 'still_there' };
  if (!isCombination(part))
    return { ...(await examineLeaf(part, miss, look, setting)), part, path };

  const clues: Clue[] = [];
  for (const member of membersOf(part, path)) {
    const clue = await examine(member.part, look, setting, member.path);
    if (clue && part.type === 'and') return clue;
    if (clue) clues.push(clue);
  }
  const [telling] = MOST_TELLING.flatMap((cause) => clues.filter((clue) => clue.cause === cause));
  return (
    telling ?? { ...plain, ...clues[0], reason: miss.reason, cause: clues[0]?.cause ?? 'absent' }
  );
}

async function examineLeaf(
  leaf: Leaf,
  miss: Miss,
  look: Look,
  { screen, isOwnDialog }: Setting,
): Promise<Verdict> {
  const plain = { reason: miss.reason, nearest: miss };
  if (miss.futile) return { ...plain, cause: 'unusable' };
  if (miss.dimmed) return { ...plain, cause: 'dimmed_or_covered' };

  const frame = await look.frame();
  const roi =
    usesRoi(leaf) && leaf.roi ? scaleBox(leaf.roi, screenScale(screen, frame.size)) : undefined;
  const strayed = roi && (await findOutside(roi, leaf, look));
  const resized = await findAtOtherSize(leaf, strayed, look, screen);
  if (resized) return { ...resized, cause: 'other_resolution', nearest: resized.strayed };
  if (strayed) return strayedVerdict(leaf, roi, strayed, frame.size, screen);

  if (roi && areaOf(intersect(roi, boxOf(frame.size))) === 0) {
    return { ...plain, cause: 'other_resolution' };
  }
  if (miss.blind) return { ...plain, cause: 'unusable' };
  if (isOtherWayUp(screen, frame.size)) {
    return { ...plain, cause: 'other_resolution', reason: `${miss.reason}. ${turned(frame.size)}` };
  }
  if (await look.isBlank())
    return { cause: 'absent', reason: `${miss.reason}. The screen is blank` };
  return judgeNearest(leaf, miss, roi, isOwnDialog ? undefined : coverOf(frame));
}

/** The only time that a recogniser looks beyond its ROI. */
async function findOutside(roi: Box, leaf: Leaf, look: Look): Promise<Hit | undefined> {
  const { hit } = await look.recognize({ ...leaf, roi: undefined });
  return hit?.bbox && !encloses(roi, hit.bbox) ? hit : undefined;
}

function strayedVerdict(leaf: Leaf, roi: Box, hit: Hit, size: Size, screen: Screen): Verdict {
  const fits = encloses(boxOf(size), roi);
  const seen =
    `${describeRecognition(leaf)} matches outside its ROI ${formatBox(roi)}, ` +
    `at ${formatBox(hit.bbox ?? roi)}${fits ? '' : ` on this ${formatSize(size)} screen`} ` +
    `(score ${hit.score.toFixed(2)})`;
  const found = { nearest: hit, strayed: hit };
  return isOtherWayUp(screen, size)
    ? { ...found, cause: 'other_resolution', reason: `${seen}. ${turned(size)}` }
    : { ...found, cause: 'outside_roi', reason: `${seen}. If it was meant to move, move the ROI` };
}

function isOtherWayUp(screen: Screen, size: Size): boolean {
  return screen !== undefined && isTurned({ width: screen[0], height: screen[1] }, size);
}

function turned(size: Size): string {
  return `This ${formatSize(size)} screen is turned the other way from the task's`;
}

function judgeNearest(
  leaf: Leaf,
  miss: Miss,
  roi: Box | undefined,
  cover: Box | undefined,
): Verdict {
  const plain = { reason: miss.reason, nearest: miss };
  const isText = 'expected' in leaf && miss.text !== undefined;
  const likeness = isText
    ? similarity(normalizeText(leaf.expected), normalizeText(miss.text ?? ''))
    : miss.score;
  const nearMiss = isText ? 'text_differs' : 'below_threshold';
  const { bbox } = miss;
  const isInItsPlace = isText && roi && bbox && standsInMiddle(bbox, roi);
  const isNear = isInItsPlace || likeness >= (cover ? NEAR_ON_A_COVER : WORTH_SHOWING);
  if (bbox && isNear && (!cover || encloses(cover, bbox))) return { ...plain, cause: nearMiss };
  if (cover) {
    const reason = `${miss.reason}. A dialog at ${formatBox(cover)} is in front, and may cover it`;
    return { cause: 'dimmed_or_covered', reason };
  }
  return { ...plain, cause: 'absent' };
}

/** A ROI is drawn around its text, so whatever stands there now has taken its place. */
function standsInMiddle(box: Box, roi: Box): boolean {
  const { width, height } = sizeOf(roi);
  const isSnug = areaOf(box) * 25 >= areaOf(roi);
  return isSnug && contains(grow(roi, -width / 4, -height / 4), centerOf(box));
}
