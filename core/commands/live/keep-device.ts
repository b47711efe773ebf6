import { systemClock } from '../../base/clock.ts';
import { isDeviceProblem, type PlayproofError } from '../../base/errors.ts';
import { follow, sleep } from '../../base/waiting.ts';
import { type Call, quietly } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { withDevice } from '../devices/device-argument.ts';

const REOPEN_MS = 1000;

/**
 * Keeps `work` going on a shared device until the call is cancelled, and opens the device afresh
 * whenever it is missing or lost. The call that `work` gets ends when that opening of it does.
 */
export async function keepDevice(
  call: Call,
  device: string,
  work: (open: OpenDevice, call: Call) => Promise<never>,
  onProblem?: (problem: PlayproofError) => Promise<void>,
): Promise<never> {
  for (;;) {
    try {
      await withDevice(quietly(call), { device, needsStream: true }, async (open) => {
        const opening = new AbortController();
        const unfollow = follow(opening, call.signal, open.device.link.ended);
        try {
          await work(open, { ...call, signal: opening.signal });
        } finally {
          opening.abort();
          unfollow();
        }
      });
    } catch (error) {
      if (call.signal.aborted || !isDeviceProblem(error)) throw error;
      await onProblem?.(error);
    }
    await sleep(systemClock, REOPEN_MS, call.signal);
  }
}
