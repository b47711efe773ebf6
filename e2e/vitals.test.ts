import { expect, it } from 'vitest';
import { playproof, runArguments } from '../testing/cli.ts';

function idle(ms, device) {
  const action = { type: 'wait', params: { duration_ms: ms } };
  const task = {
    entry: 'Idle',
    package: 'dev.playproof.lanternisle',
    budgets: { max_long_frames: 0, max_memory_mb: 1000 },
    nodes: { Idle: { recognition: { type: 'always' }, action } },
  };
  return playproof([...runArguments(task), '--device', device]);
}

const valuesOf = (run, metric) => run.json.vitals.flatMap((sample) => sample[metric] ?? []);

it('measures the game on an awkward phone, and names both', { timeout: 60_000 }, async () => {
  const run = await idle(4000, 'sim:profile=phone,build=7');
  expect(run.json).toMatchObject({
    findings: [],
    notices: [],
    device_facts: { model: 'Playproof Sim Phone', android: '13', screen: [1080, 2340] },
    app: { version_name: '1.7.0', version_code: 7 },
  });
  expect(new Set(valuesOf(run, 'fps'))).toEqual(new Set([60]));
  expect(valuesOf(run, 'memory_mb').at(-1)).toBeGreaterThan(100);
  expect(valuesOf(run, 'cpu_percent').at(-1)).toBeGreaterThan(30);
  expect(valuesOf(run, 'temperature_c')[0]).toBeGreaterThan(30);
});

it('has nulls and unchecked budgets where a phone tells nothing', { timeout: 60_000 }, async () => {
  const run = await idle(2000, 'sim:faults=no-vitals');
  const figures = run.json.vitals.flatMap(({ t: _t, ...sample }) => Object.values(sample));
  expect(new Set(figures)).toEqual(new Set([null]));
  expect(run.json).toMatchObject({
    findings: [],
    notices: [{ code: 'budget-unchecked' }, { code: 'budget-unchecked' }],
  });
  expect(run.code).toBe(0);
});
