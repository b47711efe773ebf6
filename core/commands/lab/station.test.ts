import { expect, it, vi } from 'vitest';
import { VirtualClock } from '../../../testing/virtual-clock.ts';
import { sleep, unstoppable } from '../../base/waiting.ts';
import { Station } from './station.ts';

const PATHS = ['share', 'project', 'templates', 'suite', 'findings', 'suiteFolder'];
const BATCH = { id: 'night', params: {}, ...Object.fromEntries(PATHS.map((key) => [key, key])) };
const JOB = { data: { batch: 'night', index: 1, attempt: 1, avoid: [] } };

/** A station whose queue holds `jobs`, and whose cases take a minute. */
function stationWith(jobs) {
  const clock = new VirtualClock();
  const offeredAt = [];
  const broker = {
    redis: { get: async () => JSON.stringify(BATCH), exists: async () => 1 },
    offer: async () => offeredAt.push(clock.now()),
    async withdraw() {},
    takeJobs(take) {
      const replies = Promise.all(jobs.map(take));
      return { close: () => replies, async disconnect() {} };
    },
  };
  const berth = {
    batchId: 'night',
    async play() {
      await sleep(clock, 60_000, unstoppable());
      return { case: 'shop', status: 'completed', findings: [] };
    },
    async release() {},
  };
  const post = { broker, label: 'desk@host', takeBerth: async () => berth, clock };
  return { clock, offeredAt, station: new Station(post, { signal: unstoppable(), report() {} }) };
}

it('keeps a phone that is no longer wanted on offer until its case has ended', async () => {
  const { clock, offeredAt, station } = stationWith([JOB]);
  const isWanted = () => clock.now() < 2000;
  await clock.run(station.serve(isWanted, async () => true));
  expect(offeredAt.at(-1)).toBeGreaterThanOrEqual(59_000);
  expect(clock.now()).toBeLessThanOrEqual(61_000);
});

it('asks an idle phone only now and then whether it is ready, and leaves once it is not', async () => {
  const { clock, station } = stationWith([]);
  const isReady = vi.fn(async () => clock.now() < 20_000);
  await clock.run(station.serve(() => true, isReady));
  expect([isReady.mock.calls.length, clock.now()]).toEqual([4, 20_000]);
});
