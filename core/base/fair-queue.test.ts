import { expect, it } from 'vitest';
import { FairQueue } from './fair-queue.ts';

/** Each owner keeps `atOnce` jobs of its cost in the queue. Returns the time that each has had. */
async function contest(owners, totalMs) {
  let now = 0;
  const queue = new FairQueue({ now: () => now });
  const had = owners.map(() => 0);
  const keepAsking = async (owner, place) => {
    const job = async () => {
      now += owner.costMs;
      had[place] += owner.costMs;
    };
    while (now < totalMs) await queue.run(owner, job);
  };
  await Promise.all(
    owners.flatMap((owner, place) =>
      Array.from({ length: owner.atOnce ?? 1 }, () => keepAsking(owner, place)),
    ),
  );
  return had;
}

it('gives the same time to whole-screen jobs, to small ones and to many at once', async () => {
  const had = await contest([{ costMs: 500 }, { costMs: 20 }, { costMs: 50, atOnce: 8 }], 30_000);
  for (const ms of had) expect(Math.abs(ms - 10_000)).toBeLessThanOrEqual(1000);
});

it("keeps the order of one owner's jobs, and outlives one that fails", async () => {
  const queue = new FairQueue();
  const owner = {};
  const begun = [];
  const jobs = [1, 2, 3].map((number) =>
    queue.run(owner, async () => {
      begun.push(number);
      if (number === 2) throw new Error('Broken');
    }),
  );
  await queue.drained();
  expect(begun).toEqual([1, 2, 3]);
  await expect(jobs[1]).rejects.toThrow('Broken');
});
