import type { Clock } from '../../base/clock.ts';
import { sleep } from '../../base/waiting.ts';
import type { Box } from '../../model/geometry.ts';
import type { Frame } from '../../vision/frame.ts';
import type { FrameSource } from '../../vision/frames/frame-feed.ts';
import {
  changedShare,
  type Glimpse,
  isFlat,
  LARGE_SHARE,
  pictureChange,
  stirredShare,
} from './motion.ts';

export interface Watcher {
  frames: Pick<FrameSource, 'current'>;
  clock: Clock;
}

const LOOK_GAP_MS = 60;
/** Between the two frames of a glimpse. */
export const GLIMPSE_MS = 250;
/** How long the screen must keep calm. A small change may be only a button being pressed. */
const CALM_MS = { afterLargeChange: GLIMPSE_MS, afterSmallChange: 600, whileAnimated: 700 };
/** How long an app is given to answer at all. */
const PATIENCE_MS = 1500;
export const LONGEST_SETTLE_MS = 3000;
/** Shares of the screen that may stir within a glimpse. */
const STILL_SHARE = 0.001;
const ANIMATED_SHARE = 0.15;

/**
 * Watches the screen until it has answered an input and calmed down. A game never stops moving, so
 * motion in a small part of it, or as much as there was before, also counts as calm.
 * @param before The screen before the input, and where that went. Without it, no answer is waited for.
 */
export async function settle(
  { frames, clock }: Watcher,
  before: (Glimpse & { target?: Box }) | undefined,
  signal: AbortSignal,
): Promise<Glimpse> {
  const startedAt = clock.now();
  const usual = before ? stirredShare(before.earlier, before.frame) : 0;
  const seen: { frame: Frame; at: number }[] = [];
  let [stillSince, calmSince] = [startedAt, startedAt];

  for (; ; await sleep(clock, LOOK_GAP_MS, signal)) {
    const frame = await frames.current(signal);
    const now = clock.now();
    seen.push({ frame, at: now });
    const from = seen.findLastIndex(({ at }) => now - at >= GLIMPSE_MS);
    const earlier = seen[from];
    if (!earlier) continue;
    seen.splice(0, from);

    const glimpse = { earlier: earlier.frame, frame };
    const stirred = stirredShare(earlier.frame, frame);
    if (stirred > STILL_SHARE) stillSince = now;
    if (stirred > Math.max(ANIMATED_SHARE, 2 * usual)) calmSince = now;
    if (now - startedAt >= LONGEST_SETTLE_MS) return glimpse;
    // One screen often gives way to the next through black.
    if (isFlat(frame) && !(before && isFlat(before.frame))) continue;

    const isLarge = !before || changedShare(before.frame, frame) > LARGE_SHARE + 2 * usual;
    const needed = isLarge ? CALM_MS.afterLargeChange : CALM_MS.afterSmallChange;
    const isStill = stirred <= STILL_SHARE && now - stillSince >= needed - GLIMPSE_MS;
    const isSteady = now - calmSince >= CALM_MS.whileAnimated;
    if (!isStill && !isSteady) continue;
    if (!before || now - startedAt >= PATIENCE_MS) return glimpse;
    if (pictureChange(before, glimpse, before.target).hasChanged) return glimpse;
  }
}
