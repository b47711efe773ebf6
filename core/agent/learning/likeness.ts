import { distance } from 'fastest-levenshtein';
import { normalizeText } from '../../model/text-match.ts';

/** What a screen is told by, whether it is on show or remembered. */
export interface Face {
  title?: string;
  dialog: boolean;
  landmarks: string[];
}

/** OCR slips about once in this many characters. */
const CHARACTERS_PER_SLIP = 6;
/** The share of landmarks that two sightings of one screen have in common. */
const LEAST_SHARED = { sameTitle: 0.25, otherwise: 0.6 };

/** Whether two readings may be of the same words. "Floor 7" is not "Floor 8". */
export function readAlike(first: string, second: string): boolean {
  if (first === second) return true;
  const slips = Math.floor(Math.max(first.length, second.length) / CHARACTERS_PER_SLIP);
  if (Math.abs(first.length - second.length) > slips || distance(first, second) > slips) {
    return false;
  }
  const [numbers, others] = [first, second].map((text) => text.match(/\d+/g)?.join());
  return numbers === undefined || others === undefined || numbers === others;
}

/** The one of `known` that `seen` is, if any. */
export function likestScreen<Known>(
  seen: Face,
  known: Iterable<Known>,
  faceOf: (each: Known) => Face,
): Known | undefined {
  let best: { each: Known; score: number } | undefined;
  for (const each of known) {
    const score = likeness(seen, faceOf(each));
    if (score > (best?.score ?? 0)) best = { each, score };
  }
  return best?.each;
}

/** From 0, for different screens, to 2. */
function likeness(first: Face, second: Face): number {
  if (first.dialog !== second.dialog) return 0;
  const [title, otherTitle] = [first, second].map((face) =>
    normalizeText(face.title ?? '').replace(/\d+/g, ''),
  );
  const isSameTitle = Boolean(title && otherTitle && readAlike(title, otherTitle));
  const shared = shareInCommon(first.landmarks, second.landmarks);
  if (isSameTitle) return shared >= LEAST_SHARED.sameTitle ? 1 + shared : 0;
  // Two dialogs often differ in nothing but their question.
  if (first.dialog && title && otherTitle) return 0;
  return shared >= LEAST_SHARED.otherwise ? shared : 0;
}

function shareInCommon(first: string[], second: string[]): number {
  if (first.length + second.length === 0) return 1;
  const unmatched = new Set(second);
  const inexact = first.filter((landmark) => !unmatched.delete(landmark));
  for (const landmark of inexact) {
    const near = [...unmatched].find((other) => readAlike(landmark, other));
    if (near !== undefined) unmatched.delete(near);
  }
  return (2 * (second.length - unmatched.size)) / (first.length + second.length);
}

/** Pairs the keys on show with known ones. A key that is there exactly is never taken for another. */
export function pairKeys(seen: string[], known: string[], isOcr: boolean): Map<string, string> {
  const unmatched = new Set(known);
  const pairs = new Map(seen.filter((key) => unmatched.delete(key)).map((key) => [key, key]));
  if (!isOcr) return pairs;
  // The role comes first, and says nothing of how the words were read.
  const wordsOf = (key: string): string => key.slice(key.indexOf(':') + 1);
  for (const key of seen.filter((each) => !pairs.has(each))) {
    const near = [...unmatched].find((other) => readAlike(wordsOf(key), wordsOf(other)));
    if (near === undefined) continue;
    unmatched.delete(near);
    pairs.set(key, near);
  }
  return pairs;
}
