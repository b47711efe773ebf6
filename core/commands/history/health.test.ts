import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchProject } from '../../../testing/authoring.ts';
import { daysAgo, type PastRun, pastReport, writeReport } from '../../../testing/past-runs.ts';

async function projectWith(runs: PastRun[]) {
  const project = await scratchProject();
  const folders = runs.map((run) => writeReport(join(project.root, 'outputs'), pastReport(run)));
  return { ...project, folders };
}

it('sums the counters of each node and each day, worst first', async () => {
  const path = ['Lobby', 'Shop'];
  const helped = { timeout_recoveries: 1, popup_assisted_hits: 2, back_assisted_hits: 1 };
  const { call } = await projectWith([
    { at: new Date(2026, 0, 2, 8), path, stats: [['Shop', helped]] },
    {
      at: new Date(2026, 0, 1, 9),
      path,
      stats: [['Shop', { direct_hits: 1, drift_count: 1, drift_px: [41.5] }]],
    },
    { at: new Date(2026, 0, 1, 8), path },
    { at: new Date(2026, 0, 3, 8), path, task: 'a sound one' },
  ]);
  const health = await call('health.get', {});
  expect(Object.keys(health)).toEqual(['smoke', 'a sound one']);
  expect(Object.keys(health.smoke?.nodes ?? {})).toEqual(['Shop', 'Lobby']);
  expect(health.smoke).toEqual({
    runs: 3,
    nodes: {
      Shop: {
        runs_seen: 3,
        poll_rounds: 3,
        direct_hits: 2,
        ...helped,
        recovery_hits: 0,
        failed_waits: 0,
        wait_still_rounds: 0,
        drift_count: 1,
        drift_px_samples: [41.5],
        fallback_rate: 0.667,
      },
      Lobby: expect.objectContaining({ direct_hits: 3, fallback_rate: 0 }),
    },
    timeline: [
      {
        date: '20260101',
        runs: 2,
        direct_hits: 4,
        timeout_recoveries: 0,
        popup_assisted_hits: 0,
        drift_count: 1,
      },
      {
        date: '20260102',
        runs: 1,
        direct_hits: 1,
        timeout_recoveries: 1,
        popup_assisted_hits: 2,
        drift_count: 0,
      },
    ],
  });
  expect((await call('health.get', { trends: true })).smoke?.nodes.Shop?.trend).toEqual([
    { date: '20260101', direct_hits: 2, fallbacks: 0, drift_count: 1 },
    { date: '20260102', direct_hits: 0, fallbacks: 4, drift_count: 0 },
  ]);
});

it('keeps to one task and the last days, and skips what it cannot read', async () => {
  const runs = [0, 1, 2, 3].map((days) => ({ at: daysAgo(days) }));
  const { call, folders } = await projectWith([...runs, { at: daysAgo(0, 1), task: 'mail' }]);
  writeFileSync(join(folders[1] ?? '', 'report.json'), '{"task": "smo');
  expect(await call('health.get', { task: 'smoke', days: 3 })).toEqual({
    smoke: expect.objectContaining({ runs: 2 }),
  });
});

it.each(['__proto__', 'constructor'])('takes %s as the name of a task and a node', async (name) => {
  const { call } = await projectWith([{ at: daysAgo(0), task: name, path: [name] }]);
  const printed = JSON.stringify(await call('health.get', { task: name }));
  expect(printed).toContain(`{"${name}":{"runs":1,"nodes":{"${name}":{"runs_seen":1,`);
});

it('ranks a failed wait first and a declared popup last, and leaves the sentinel out', async () => {
  const stats: PastRun['stats'] = [
    ['Popup', { popup_assisted_hits: 9 }],
    ['Moved', { direct_hits: 9, drift_count: 1 }],
    ['Late', { direct_hits: 9, timeout_recoveries: 1 }],
    ['Fatal', { direct_hits: 9, failed_waits: 1 }],
  ];
  const { call } = await projectWith([
    { at: daysAgo(0), stats },
    { at: daysAgo(1), task: 'monitor_sentinel' },
  ]);
  const health = await call('health.get', {});
  expect(Object.keys(health)).toEqual(['smoke']);
  expect(Object.keys(health.smoke?.nodes ?? {})).toEqual(['Fatal', 'Late', 'Moved', 'Popup']);
  expect(health.smoke?.nodes.Fatal).toMatchObject({ failed_waits: 1, fallback_rate: 0 });
});
