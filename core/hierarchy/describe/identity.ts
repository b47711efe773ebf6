import { createHash } from 'node:crypto';
import type { DescribedScreen } from '../../model/described-screen.ts';
import { similarity } from '../../model/text-match.ts';
import { isWordy } from './draft.ts';
import { slugOf } from './semantic-keys.ts';

export type ScreenIdentity = Pick<DescribedScreen, 'package' | 'dialog' | 'landmarks'>;

/** From this similarity on, two descriptions are of one screen. */
export const SAME_SCREEN = 0.6;
/** Each of these names its screen, so two screens that differ in one are not the same. */
const DECISIVE = ['title:', 'tab:'];
const MISREAD = 0.8;
const MOST_LANDMARKS = 48;

/** A label without what changes on one screen: its numbers. Empty where no words are left. */
export function landmarkOf(label: string): string {
  const letters = slugOf(label.replace(/\p{N}+(\p{L}(?!\p{L}))?/gu, ''), true);
  return isWordy(letters) ? letters : '';
}

export function identify(
  screen: ScreenIdentity,
  title: string | undefined,
): Pick<DescribedScreen, 'screen_id' | 'landmarks'> {
  const heading = landmarkOf(title ?? '');
  const all = [...new Set([...screen.landmarks, heading && `title:${heading}`])].filter(Boolean);
  const isDecisive = (landmark: string): boolean =>
    DECISIVE.some((kind) => landmark.startsWith(kind));
  const landmarks = [...all.filter(isDecisive), ...all.filter((each) => !isDecisive(each)).sort()]
    .slice(0, MOST_LANDMARKS)
    .sort();
  const digest = createHash('sha1').update(
    JSON.stringify([screen.package, screen.dialog, landmarks]),
  );
  return { screen_id: digest.digest('hex').slice(0, 10), landmarks };
}

/** From 0 to 1. OCR wavers and toasts come and go, so one screen can get several `screen_id`s. */
export function screenSimilarity(a: ScreenIdentity, b: ScreenIdentity): number {
  if (a.package !== b.package || a.dialog !== b.dialog) return 0;
  const all = a.landmarks.length + b.landmarks.length;
  if (all === 0) return 1;
  const share = (countIn(a.landmarks, b.landmarks) + countIn(b.landmarks, a.landmarks)) / all;

  const contradicts = DECISIVE.some((kind) => {
    const [ours, theirs] = [namesOf(a, kind), namesOf(b, kind)];
    return ours.length > 0 && theirs.length > 0 && countIn(ours, theirs) === 0;
  });
  return contradicts ? share / 2 : share;
}

function namesOf({ landmarks }: ScreenIdentity, kind: string): string[] {
  return landmarks.filter((each) => each.startsWith(kind)).map((each) => each.slice(kind.length));
}

function countIn(sought: string[], among: string[]): number {
  const isThere = (landmark: string): boolean =>
    among.includes(landmark) || among.some((other) => similarity(landmark, other) >= MISREAD);
  return sought.filter(isThere).length;
}
