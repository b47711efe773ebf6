import type { DescribedScreen } from '../../model/described-screen.ts';

export type ScreenIdentity = Pick<DescribedScreen, 'package' | 'dialog' | 'landmarks'>;

/** From this similarity on, two descriptions are of one screen. */
export const SAME_SCREEN = 0.6;

/** From 0 to 1. OCR wavers, so one screen does not always get one `screen_id`. */
export function screenSimilarity(a: ScreenIdentity, b: ScreenIdentity): number {
  if (a.package !== b.package || a.dialog !== b.dialog) return 0;
  const known = new Set(a.landmarks);
  const shared = b.landmarks.filter((landmark) => known.has(landmark)).length;
  const all = a.landmarks.length + b.landmarks.length;
  return all === 0 ? 1 : (2 * shared) / all;
}
