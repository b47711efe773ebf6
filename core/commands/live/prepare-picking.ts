import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { follow, sleep } from '../../base/waiting.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import { nonEmpty } from '../../model/fields.ts';
import { type Call, defineWatch } from '../command.ts';
import { type ShownDevice, ShownDevices } from './shown-devices.ts';

/** A dump fails, slowly, on a screen that moves. */
const STILL_MS = 1000;
const BLIND_GAP_MS = 5000;

export const preparePicking = defineWatch({
  summary: 'Load the recognisers, and dump each screen that holds still, for anchor.propose.',
  input: z.strictObject({ device_id: nonEmpty }),
  async watch({ device_id }, call) {
    const { workspace, signal } = call;
    const { pixels, models } = workspace.workers;
    await Promise.all([
      models.run('loadOcr', {}, signal),
      pixels.run('load', { orb: false }, signal),
    ]);

    for (let triedAt = -Infinity; ;) {
      const shown = workspace.service(ShownDevices).find(device_id);
      if (shown && isWorthDumping(shown, triedAt)) {
        triedAt = systemClock.now();
        // Without a dump, a pick falls back on text and templates.
        await takeDump(shown, call).catch(() => {});
      }
      await sleep(systemClock, STILL_MS / 4, signal);
    }
  },
});

function isWorthDumping({ open: { device, frames } }: ShownDevice, triedAt: number): boolean {
  const now = systemClock.now();
  if (!device.stream.isLive) return now - triedAt > BLIND_GAP_MS;
  return frames.hasNewer(triedAt) && !frames.hasNewer(now - STILL_MS);
}

async function takeDump(shown: ShownDevice, { workspace, signal }: Call): Promise<void> {
  const { device, frames } = shown.open;
  const dumping = new AbortController();
  // Android takes one dump at a time, and a run must not queue behind this one.
  const stopListening = (await workspace.devices()).taken.add(() => dumping.abort());
  const unfollow = follow(dumping, signal, shown.signal);
  try {
    await shown.open.assertFree();
    const frame = await frames.current(dumping.signal);
    const tree = parseUiTree(await device.ui.dump(dumping.signal));
    const hasMoved = device.stream.isLive && frames.hasNewer(frame.capturedAt);
    if (!hasMoved) shown.dump = { tree, frame };
  } finally {
    stopListening();
    unfollow();
  }
}
