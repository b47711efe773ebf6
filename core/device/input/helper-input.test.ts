import { expect, it } from 'vitest';
import { openSimulatedDevice } from '../../../testing/simulated-device.ts';
import { unstoppable } from '../../base/waiting.ts';

const both = { delay_ms: 0, pointers: [0, 1].map((id) => ({ id, x: 100 + id, y: 200 })) };

it('lifts its fingers when a gesture is stopped, and serves the next', async () => {
  const { device, adb, simulator } = await openSimulatedDevice();
  const stop = new AbortController();
  adb.calls.add(({ request }) => request.startsWith('touch') && setImmediate(() => stop.abort()));
  const endless = device.input.gesture([both, { ...both, delay_ms: 60_000 }], stop.signal);
  await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
  expect(await simulator.inputs(1)).toMatchObject([{ kind: 'multi_touch', x: 100, y: 200 }]);

  await device.input.gesture([both], unstoppable());
  expect(await simulator.inputs(2)).toHaveLength(2);
});

it('says why a gesture cannot be played, and starts afresh after a pulled cable', async () => {
  const { device, simulator } = await openSimulatedDevice('faults=no-helper+input-denied');
  const play = () => device.input.gesture([both], unstoppable());
  await expect(play()).rejects.toThrow(/neither starts on sim-0001 \(the helper: Aborted\)/);
  await simulator.order({ do: 'fault', name: 'no-helper', on: false });
  await expect(play()).rejects.toMatchObject({ code: 'input-denied' });
  await simulator.order({ do: 'fault', name: 'input-denied', on: false });
  await play();

  await simulator.order({ do: 'link', state: 'absent' });
  await expect.poll(() => device.link.drops).toBe(1);
  await simulator.order({ do: 'link', state: 'device' });
  await play();
  expect(await simulator.inputs(2)).toHaveLength(2);
});
