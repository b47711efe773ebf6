import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { sleep } from '../base/waiting.ts';

const NOTHING = {
  fps: null,
  long_frames: null,
  memory_mb: null,
  cpu_percent: null,
  temperature_c: null,
};

function idleTask(ms, budgets) {
  const action = { type: 'wait', params: { duration_ms: ms } };
  const nodes = { Idle: { recognition: { type: 'always' }, action } };
  return { entry: 'Idle', package: 'com.game', budgets, nodes };
}

/** A run with a sample a second, for as long as there are values. */
function measure(budgets, metric, values, { restartAt = Infinity, ageMs = 0, ...options } = {}) {
  const phone = phoneShowing(rows('Lobby'));
  phone.vitals.read = async () => {
    const now = phone.clock.now();
    const process =
      now < restartAt ? { pid: 1, ageMs: ageMs + now } : { pid: 2, ageMs: now - restartAt };
    return { sample: { ...NOTHING, [metric]: values[now / 1000] ?? null }, process };
  };
  return play(phone, idleTask(values.length * 1000 - 500, budgets), options);
}

describe('a budget', () => {
  it.each([
    ['min_fps', 30, 'fps', [60, 20, 25, 10, 10, 60, 5, 5, 5], 25, 3000],
    ['max_long_frames', 3, 'long_frames', [1, null, 2, 0, 2, 9], 5, 4000],
    ['max_memory_mb', 500, 'memory_mb', [500, null, 501, 600], 501, 2000],
    ['max_memory_growth_mb', 10, 'memory_mb', [9, 9, 9, 300, 305, 310, 315, 320], 15, 6000],
    ['max_cpu_percent', 100, 'cpu_percent', [150, 90, 150, 120, 130, 200], 120, 4000],
    ['max_temperature_c', 40, 'temperature_c', [39, null, 40.5, 42], 40.5, 2000],
  ])('%s is one finding, when it is exceeded', async (budget, limit, metric, values, value, t) => {
    const run = await measure({ [budget]: limit }, metric, values);
    expect(run).toMatchObject({ status: 'completed', notices: [] });
    expect(run.findings).toMatchObject([
      { type: 'budget_exceeded', severity: 'error', extra: { budget, metric, limit, value } },
    ]);
    expect(run.findings[0].message).toMatch(new RegExp(`${value}.*budget.*${limit}`));
    expect(run.events.find(({ event }) => event === 'finding').t).toBe(t);
  });

  const GROWTH = { max_memory_growth_mb: 10 };
  it.each([
    ['hitches', { min_fps: 30 }, 'fps', [5, 5, 60, 5, 5, null, 5, 5], {}],
    ['start-up', GROWTH, 'memory_mb', [50, 58, 66, 74, 75, 200, 400, 402, 401], {}],
    [
      'a new process',
      GROWTH,
      'memory_mb',
      [100, 100, 100, 100, 108, 50, 100, 110, 115, 116],
      { restartAt: 5000 },
    ],
  ])('is not exceeded by %s', async (_, budgets, metric, values, options) => {
    const run = await measure(budgets, metric, values, options);
    expect(run).toMatchObject({ findings: [], notices: [] });
  });

  it('counts a fast rise as growth once the process is a minute old', async () => {
    const run = await measure(GROWTH, 'memory_mb', [300, 400], { ageMs: 60_000 });
    expect(run.found).toEqual(['budget_exceeded']);
  });

  it('that never got its metric is a notice, unless the run was stopped', async () => {
    const budgets = { min_fps: 30, max_memory_mb: 500 };
    const run = await measure(budgets, 'memory_mb', [300, 300]);
    expect(run.findings).toEqual([]);
    expect(run.notices).toMatchObject([
      { code: 'budget-unchecked', message: expect.stringContaining('min_fps was not checked') },
    ]);
    expect((await measure(budgets, 'memory_mb', [300, 300], { stopAt: 500 })).notices).toEqual([]);
  });
});

it.each([
  [{}, undefined, 2],
  [{ vitals: false }, undefined, 0],
  [{ enabled: false }, undefined, 0],
  [{ enabled: false }, { min_fps: 1 }, 2],
])('with the settings %j and budgets %j, takes %i samples', async (findings, budgets, count) => {
  const run = await measure(budgets, 'fps', [60, 60], { config: { findings } });
  expect(run.vitals).toHaveLength(count);
});

describe('a phone that is slow to answer', () => {
  function slowPhone(ms) {
    const phone = phoneShowing(rows('Lobby'));
    const answer = (signal, told, untold) =>
      sleep(phone.clock, ms, signal).then(
        () => told,
        () => untold,
      );
    const unknown = { model: null, android: null, screen: null };
    phone.facts.device = (signal) => answer(signal, { ...unknown, model: 'Slow' }, unknown);
    phone.vitals.read = (_app, signal) =>
      answer(signal, undefined, undefined).then(() => ({ sample: NOTHING, process: null }));
    return phone;
  }

  it.each([
    ['is described before a short run ends', 900, undefined, 'Slow', 900],
    ['holds the end back for 2 s at most', 60_000, undefined, null, 2100],
    ['hardly delays a stop', 60_000, 50, null, 350],
  ])('%s', async (_, ms, stopAt, model, endedAt) => {
    const run = await play(slowPhone(ms), idleTask(100), { stopAt });
    expect(run).toMatchObject({ device_facts: { model }, app: { version_code: 1 }, vitals: [] });
    expect(run.endedAt).toBe(endedAt);
    expect(run.events.at(-1).event).toBe('run_finished');
  });
});
