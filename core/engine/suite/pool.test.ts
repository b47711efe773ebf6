import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { playOnPool } from '../../../testing/scripted-suite.ts';
import { byCase, lastOf, tally } from '../../model/suite/suite-verdict.ts';
import { mergeShards } from './merge-shards.ts';

const played = ({ cases }) =>
  cases.map((each) => `${each.case} ${each.device ?? '-'} ${each.status}`);

describe('several devices', () => {
  it('share the cases, longest first, and each starts cold only once', async () => {
    const seconds = { a: 10, b: 10, c: 10, d: 60 };
    const run = await playOnPool({
      seconds,
      devices: ['x', 'y'],
      usualLength: new Map(Object.entries(seconds)),
    });
    expect(played(run)).toEqual([
      'a y completed',
      'b y completed',
      'c y completed',
      'd x completed',
    ]);
    expect(run).toMatchObject({
      status: 'done',
      device_id: 'x, y',
      duration_s: 60,
      summary: { full_boots: 2 },
    });
  });

  it('give the case of a lost device to another that had already finished', async () => {
    const run = await playOnPool({
      seconds: { a: 50, b: 10 },
      devices: ['x', 'y'],
      lostAt: { x: 30 },
    });
    expect(played(run)).toEqual(['a x error', 'a y completed', 'b y completed']);
    expect(run).toMatchObject({
      ok: true,
      status: 'done',
      summary: { device_problems: 1, flaky: 0 },
    });
  });

  it('do not let one case take them all down', async () => {
    const seconds = { killer: 10, b: 5, c: 5, d: 5, e: 50 };
    const run = await playOnPool({ seconds, devices: ['x', 'y', 'z'], fatal: 'killer' });
    expect(tally(run.cases)).toEqual([
      ['device_problem', 1],
      ['passed', 4],
    ]);
    expect(run).toMatchObject({ status: 'device_problem', aborted_at: 'killer' });
  });

  it.each([[['x']], [['x', 'y']]])(
    '%j play on after a case that none of them can see',
    async (devices) => {
      const run = await playOnPool({
        seconds: { a: 5, b: 50, c: 50, d: 50 },
        devices,
        unreadable: 'a',
      });
      expect(tally(run.cases)).toEqual([
        ['device_problem', 1],
        ['passed', 3],
      ]);
      expect(run).toMatchObject({
        status: 'device_problem',
        summary: { runs: 3 + 2 * devices.length },
      });
    },
  );

  it('lose no case to two that are locked, and so are quickest to take another', async () => {
    const seconds = { a: 50, b: 50, c: 50, d: 50 };
    const run = await playOnPool({ seconds, devices: ['x', 'y', 'z'], locked: ['x', 'y'] });
    expect(run).toMatchObject({ status: 'done', summary: { cases_passed: 4 } });
  });

  it('each play every case with `each`, and a lost one leaves its own skipped', async () => {
    const run = await playOnPool({
      seconds: { a: 10, b: 10 },
      devices: ['x', 'y'],
      each: true,
      lostAt: { y: 5 },
    });
    expect(played(run)).toEqual(['a x completed', 'a y error', 'b x completed', 'b - skipped']);
    expect(run).toMatchObject({ status: 'device_problem', summary: { cases: 4, cases_passed: 2 } });
  });

  it('end every case once, whichever are lost and whenever', async () => {
    const lengths = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 8 });
    const losses = fc.array(fc.option(fc.nat(60), { nil: undefined, freq: 2 }), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(lengths, losses, async (times, lost) => {
        const lostAt = Object.fromEntries(lost.map((at, place) => [`phone${place}`, at]));
        const seconds = Object.fromEntries(times.map((time, place) => [`case${place}`, time]));
        const run = await playOnPool({ seconds, devices: Object.keys(lostAt), lostAt });
        const cases = byCase(run.cases);
        expect(cases.map(([first]) => first.case)).toEqual(Object.keys(seconds));
        expect(run.cases.filter(({ ok }) => ok).length).toBe(
          cases.filter((each) => lastOf(each).ok).length,
        );
        expect(run.status === 'done').toBe(run.ok);
        expect(run.summary.failed).toBe(0);
      }),
      { seed: 9, numRuns: 60 },
    );
  });
});

describe('shards', () => {
  const seconds = { a: 1, b: 2, c: 3, d: 4, e: 5 };
  const shard = (index, count, more) =>
    playOnPool({ seconds, devices: [`phone${index}`], shard: { index, count }, ...more });

  it.each([1, 2, 3, 7])(
    'play each case once between %i of them, and merge in the order of the suite',
    async (count) => {
      const parts = await Promise.all(
        Array.from({ length: count }, (_, place) => shard(count - place, count)),
      );
      const { outcome, missing } = mergeShards(parts);
      expect(outcome.cases.map((each) => `${each.index}${each.case}`)).toEqual([
        '1a',
        '2b',
        '3c',
        '4d',
        '5e',
      ]);
      expect({ ...outcome, missing }).toMatchObject({ ok: true, status: 'done', missing: [] });
    },
  );

  it('never pass for whole when one is missing', async () => {
    const { outcome, missing } = mergeShards([await shard(1, 2)]);
    expect({ ...outcome, missing }).toMatchObject({
      ok: false,
      status: 'unfinished',
      missing: [2],
      summary: { skipped: 2 },
    });
  });

  it('count the last run of one that was run again', async () => {
    const again = { ...(await shard(2, 2)), started_at: '2030-01-01T00:00:00.000+00:00' };
    const parts = [again, await shard(2, 2, { lostAt: { phone2: 0 } }), await shard(1, 2)];
    expect(mergeShards(parts).outcome).toMatchObject({ ok: true, summary: { total: 5 } });
  });

  it('are refused when they are of different suites', async () => {
    const parts = [await shard(1, 2), await shard(2, 3)];
    expect(() => mergeShards(parts)).toThrow('not shards of one suite');
  });
});
