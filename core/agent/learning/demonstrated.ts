import { DETAIL_SEPARATOR, isActionable } from '../../hierarchy/describe/draft.ts';
import { landmarkOf } from '../../hierarchy/describe/identity.ts';
import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import type { Point } from '../../model/geometry.ts';
import { type KnownControl, type KnownScreen, MEMORY_LIMITS } from '../../model/memory.ts';
import { readAlike } from './likeness.ts';
import { spotAt } from './spot.ts';

// A recording has only pictures. So its notes are kept by words and places, and are matched here
// with a screen that has a hierarchy, or with a control that no picture names.

/** Of the words in the picture. */
const LEAST_SHARED = 0.7;

function wordsOn({ controls }: DescribedScreen): string[] {
  const texts = controls.flatMap(({ label, detail = '' }) => [
    label,
    ...detail.split(DETAIL_SEPARATOR),
  ]);
  return [...new Set(texts.map(landmarkOf).filter(Boolean))];
}

export function pictureWords(screen: DescribedScreen): string[] {
  const read = screen.controls.filter(({ label_source }) => label_source === 'ocr');
  return wordsOn({ ...screen, controls: read }).slice(0, MEMORY_LIMITS.landmarks);
}

export function fractionsOf([x, y]: Point, { size: [width, height] }: DescribedScreen): Point {
  return [Number((x / width).toFixed(3)), Number((y / height).toFixed(3))];
}

/** The demonstrated screen that this one looks like, if any. */
export function pictureOf(screen: DescribedScreen, known: KnownScreen[]): KnownScreen | undefined {
  const pictures = known.filter(({ words, dialog }) => words?.length && dialog === screen.dialog);
  const shown = pictures.length > 0 ? wordsOn(screen) : [];
  const shareOf = ({ words = [] }: KnownScreen): number =>
    words.filter((word) => shown.some((other) => readAlike(word, other))).length / words.length;
  return pictures
    .map((picture) => ({ picture, share: shareOf(picture) }))
    .filter(({ share }) => share >= LEAST_SHARED)
    .sort((a, b) => b.share - a.share)[0]?.picture;
}

export interface Placed {
  byControl: Map<Control, string>;
  /** Those that fit no control, each with its point. */
  loose: string[];
}

export function placeNotes(screen: DescribedScreen, entries: KnownControl[]): Placed {
  const placed: Placed = { byControl: new Map(), loose: [] };
  for (const { label, at, note } of entries) {
    if (!at || !note) continue;
    const point: Point = [Math.round(at[0] * screen.size[0]), Math.round(at[1] * screen.size[1])];
    const control = label === '' ? spotAt(screen, point).control : onlyNamed(label, screen);
    if (control) placed.byControl.set(control, note);
    else placed.loose.push(`${label ? JSON.stringify(label) : `At ${point.join(', ')}`}: ${note}`);
  }
  return placed;
}

function onlyNamed(label: string, { controls }: DescribedScreen): Control | undefined {
  const [first, second] = controls.filter(
    (each) => isActionable(each) && readAlike(landmarkOf(each.label), landmarkOf(label)),
  );
  return second ? undefined : first;
}
