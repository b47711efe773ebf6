import { expect, it, onTestFinished } from 'vitest';
import { openShelfForOrdeals } from '../testing/ordeal.ts';
import { undergoAll } from '../testing/soak.ts';

// `undergo` holds every run to the same promises: no hang, no tap sent twice, no finding against
// the game but the planted crash, and a report. These add how each fault is told of.

const NIGHT = { timeout: 180_000 };

async function outcomesOf(ordeals) {
  const shelf = await openShelfForOrdeals(3);
  onTestFinished(() => shelf.close());
  const outcomes = await undergoAll(ordeals, shelf);
  expect(outcomes.filter(({ wrongs }) => wrongs.length > 0)).toEqual([]);
  return Object.fromEntries(outcomes.map(({ ordeal, result }) => [ordeal.fault, result]));
}

const noted = (...codes) => ({
  notices: expect.arrayContaining(codes.map((code) => expect.objectContaining({ code }))),
});
const recovered = (...codes) => ({ status: 'completed', findings: [], ...noted(...codes) });
const cutOff = (remedy) => ({ cause: 'device', error: expect.stringContaining(remedy) });

it('recovers from each fault with a notice, or gives its remedy', NIGHT, async () => {
  // Just after a tap has arrived, none is on its way to be lost.
  const midway = ['adb-restart', 'stream-stall', 'disconnect', 'unauthorized', 'locked'];
  const results = await outcomesOf([
    { fault: 'slow-link', tap: 0 },
    ...midway.map((fault) => ({ fault, tap: 2 })),
    { fault: 'input-denied', tap: 2 },
    { fault: 'rotate', tap: 2 },
    { fault: 'stream-corrupt', tap: 1 },
    { fault: 'no-scrcpy', tap: 0 },
    { fault: 'dump-fails', tap: 0 },
    { fault: 'logcat-flood', tap: 0, crashAtTap: 4 },
  ]);
  expect(results).toMatchObject({
    'slow-link': recovered('slow-link'),
    'adb-restart': recovered('device-unreachable', 'device-back'),
    'stream-stall': recovered('stream-restart', 'stream-back'),
    'no-scrcpy': recovered('screencap-fallback'),
    'dump-fails': recovered('dump-failed'),
    // A tap that is on its way at such a moment is lost, and the run then ends as a device problem.
    'stream-corrupt': noted('stream-restart'),
    rotate: noted('display-turned'),
    disconnect: cutOff('Check the cable'),
    unauthorized: cutOff('accept the USB debugging prompt'),
    locked: cutOff('unlock it'),
    'input-denied': cutOff('Security settings'),
    'logcat-flood': {
      findings: expect.arrayContaining([expect.objectContaining({ type: 'crash' })]),
    },
  });
});
