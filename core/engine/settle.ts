import { sleepUntil } from '../base/waiting.ts';
import { distance } from '../model/geometry.ts';
import { thinPartOf } from '../model/margin.ts';
import type { Hit } from '../model/sighting.ts';
import type { WaitStill } from '../model/task/task.ts';
import type { Recognition } from '../model/task/recognition.ts';
import { changeRatio } from '../vision/frame.ts';
import type { Eyes } from './eyes.ts';
import type { Look } from './look.ts';
import type { RunContext } from './run-context.ts';

/** A hit, and the look that it came from. */
export interface Sighted {
  hit: Hit;
  look: Look;
}

const LOOK_GAP_MS = 100;
const STEADY_PX = 3;
/** On a slow stream, the next frame of a fade can take this long. */
const FADE_GAP_MS = 300;
const STEADY_SCORE = 0.01;

/** Follows a target until it has stopped moving and fading in. Null where it vanishes meanwhile. */
export async function settleTarget(
  { clock, config, signal }: RunContext,
  eyes: Eyes,
  recognition: Recognition,
  first: Sighted,
  replayKey?: string,
): Promise<Sighted | null> {
  // A UI dump is taken only once the screen is idle.
  if (channelOf(first.hit) === 'ui_text') return first;

  const giveUpAt = clock.now() + config.engine.target_settle_ms;
  let previous = first;
  while (previous.hit.center && clock.now() < giveUpAt) {
    // The gap runs from the frame's arrival, so the time spent recognising counts towards it.
    const before = await previous.look.frame();
    await sleepUntil(clock, Math.min(before.capturedAt + LOOK_GAP_MS, giveUpAt), signal);
    const wasThin = thinPartOf(recognition, previous.hit);
    if (wasThin) {
      await eyes.waitForNews(previous.look, Math.min(before.capturedAt + FADE_GAP_MS, giveUpAt));
    }

    const look = eyes.look();
    if ((await look.frame()).picture === before.picture) return previous;
    const { hit } = await look.recognize(recognition, replayKey);
    if (!hit?.center) return null;
    const thin = thinPartOf(recognition, hit);
    const isFadingIn = thin && wasThin && thin.own.score - wasThin.own.score > STEADY_SCORE;
    const isMoving = distance(hit.center, previous.hit.center) > STEADY_PX;
    if (!isMoving && !isFadingIn) return { hit, look };
    previous = { hit, look };
  }
  return previous;
}

/** The kind of recognition that placed the hit, through any combinations. */
function channelOf(hit: Hit): string {
  const member = hit.sub_hits?.[hit.channel === 'and' ? (hit.sub_index ?? 0) : 0];
  return member ? channelOf(member) : hit.channel;
}

/** Compares frames until two are alike, or the time is up. */
export async function waitUntilStill(
  { clock, signal }: RunContext,
  eyes: Eyes,
  { timeout_ms, interval_ms, threshold }: WaitStill,
): Promise<{ still: boolean; rounds: number }> {
  const deadline = clock.now() + timeout_ms;
  let before = await eyes.frame();
  let rounds = 0;
  do {
    await sleepUntil(clock, Math.min(clock.now() + Math.max(interval_ms, 1), deadline), signal);
    const after = await eyes.frame();
    rounds++;
    if (changeRatio(before, after) < threshold) return { still: true, rounds };
    before = after;
  } while (clock.now() < deadline);
  return { still: false, rounds };
}
