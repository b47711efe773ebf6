import { isDeviceProblem, messageOf } from '../../base/errors.ts';
import { follow } from '../../base/waiting.ts';
import type { Landing } from '../../model/suite/suite.ts';
import type { Frame } from '../../vision/frame.ts';
import { Disturbances } from '../disturbances.ts';
import { Eyes } from '../eyes.ts';
import type { RunContext } from '../run-context.ts';

/** What showed instead of the landing. */
export interface MissedLanding {
  reason: string;
  frame: Frame | undefined;
}

/**
 * Waits for the screen on which a case should have ended, and sends no input. Resolves with nothing
 * once it shows. A stop or a device problem throws.
 */
export async function awaitLanding(
  landing: Landing,
  context: RunContext,
): Promise<MissedLanding | undefined> {
  const { clock, phone } = context;
  const waiting = new AbortController();
  const unfollow = follow(waiting, context.signal, phone.link.ended);
  const own = { ...context, signal: waiting.signal };
  const disturbances = new Disturbances(own);
  const eyes = new Eyes(own, disturbances);
  // Only the landing shows that the case's last input arrived.
  disturbances.noteInput();
  const { stream } = phone;
  const seenUntil = clock.now() - stream.unseenMs + landing.timeout_ms + stream.lagMs;
  const deadline = (): number => seenUntil + stream.unseenMs;
  try {
    for (;;) {
      if (clock.now() >= deadline()) await disturbances.assertGameIsToBlame();
      const isLastLook = clock.now() >= deadline();
      const look = eyes.look();
      const sighting = await look.recognize(landing);
      if (sighting.hit) return undefined;
      if (isLastLook) {
        const reason = `The landing did not show in ${landing.timeout_ms} ms: ${sighting.miss.reason}`;
        return { reason, frame: await look.frame() };
      }
      await eyes.waitForNews(look, Math.min(deadline(), clock.now() + landing.poll_interval_ms));
    }
  } catch (error) {
    if (waiting.signal.aborted || isDeviceProblem(error)) throw error;
    const reason = `The landing could not be looked for: ${messageOf(error)}`;
    return { reason, frame: eyes.lastFrame };
  } finally {
    eyes.close();
    unfollow();
  }
}
