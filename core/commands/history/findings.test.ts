import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchProject } from '../../../testing/authoring.ts';
import {
  daysAgo,
  type PastFinding,
  type PastRun,
  pastReport,
  writeReport,
} from '../../../testing/past-runs.ts';
import { logRun } from '../../evidence/history/run-log.ts';

type Run = Partial<PastRun>;

const path = ['Lobby', 'Shop', 'Buy'];
const CRASH: PastFinding = { type: 'crash', severity: 'critical', node: 'Shop', message: 'NPE' };
const crashed = (build?: number, more: Run = {}): Run => ({
  build,
  path: ['Lobby', 'Shop'],
  status: 'failed',
  findings: [CRASH],
  ...more,
});
const clean = (build?: number, more: Run = {}): Run => ({ build, path, ...more });

/** A run a day, the last of them today. */
async function projectWith(runs: Run[]) {
  const project = await scratchProject();
  const out = join(project.root, 'outputs');
  const folders = [];
  for (const [index, run] of runs.entries()) {
    const report = pastReport({ at: daysAgo(runs.length - 1 - index), ...run });
    const folder = writeReport(out, report);
    await logRun(out, report, folder);
    folders.push(folder);
  }
  return { ...project, folders };
}

describe("a bug's state in the newest build", () => {
  const anomaly = { type: 'anomaly_node', node: 'Error', message: 'An error shows' } as const;
  const budget = { type: 'budget_exceeded', node: 'Lobby', message: 'Slow' } as const;
  const otherApp = { package: 'com.other', version_name: '9', version_code: 9 };

  it.each<[string, string, Run[]]>([
    ['new', 'no earlier build showed it', [clean(1), crashed(2), clean(2)]],
    ['still', 'the last build showed it too', [crashed(1), crashed(2)]],
    [
      'still',
      'the build between did not run its task',
      [crashed(1), clean(2, { task: 'mail' }), crashed(3)],
    ],
    ['still', 'it was known before builds were recorded', [crashed(), crashed(2)]],
    ['back', 'a build between was clear of it', [crashed(1), clean(2), crashed(3)]],
    ['gone', 'its task got past the place', [crashed(1), clean(2)]],
    ['gone', 'its task was stopped only later', [crashed(1), clean(2, { status: 'stopped' })]],
    ['gone', 'an older build was run again', [crashed(1), clean(2), crashed(1)]],
    [
      'gone',
      "an anomaly's node is no longer entered",
      [{ build: 1, path: ['Shop', 'Error'], findings: [anomaly] }, clean(2)],
    ],
    ['not_retested', 'only another task ran', [crashed(1), clean(2, { task: 'mail' })]],
    [
      'not_retested',
      'its task ended at the place',
      [crashed(1), crashed(2, { status: 'interrupted', findings: [] })],
    ],
    [
      'not_retested',
      'its task took another way',
      [crashed(1), clean(2, { path: ['Lobby', 'Mail'] })],
    ],
    ['not_retested', 'the clean run came before it first showed', [clean(2), crashed(1)]],
    ['not_retested', 'it has since shown on an unknown build', [crashed(1), clean(2), crashed()]],
    [
      'not_retested',
      "a budget's task did not finish",
      [clean(1, { findings: [budget] }), clean(2, { status: 'stopped' })],
    ],
    ['new', 'only another app has a newer build', [crashed(1), clean(9, { app: otherApp })]],
    ['unknown_build', 'no run that showed it names its build', [crashed(), clean(2)]],
  ])('is %s when %s', async (state, _, runs) => {
    const { call } = await projectWith(runs);
    expect((await call('findings.list', {})).findings).toMatchObject([{ state, gone_since: null }]);
  });

  it('names the earlier build that was already clear of it', async () => {
    const { call } = await projectWith([crashed(1), clean(2), clean(3)]);
    const expected = [{ state: 'gone', gone_since: { version_code: 2 } }];
    expect((await call('findings.list', {})).findings).toMatchObject(expected);
  });
});

it('judges a build that is named, and says which there are when it is unknown', async () => {
  const { call } = await projectWith([clean(1), crashed(2), clean(3)]);
  const states = async (build: string) =>
    (await call('findings.list', { build })).findings.map(({ state }) => state);
  expect([await states('1'), await states('1.2.0'), await states('1.3.0 (3)')]).toEqual([
    [],
    ['new'],
    ['gone'],
  ]);
  await expect(states('7')).rejects.toThrow(
    'build "7". The newest are 1.3.0 (3), 1.2.0 (2), 1.1.0 (1).',
  );
});

it('makes one row across runs, devices and builds, which outlives the folders', async () => {
  const twice = { task: 'shop', device: '手机', findings: [CRASH, CRASH] };
  const { call, folders } = await projectWith([crashed(1), crashed(2, twice)]);
  const row = {
    count: 3,
    runs: 2,
    devices: ['pixel', '手机'],
    tasks: ['shop', 'smoke'],
    builds: [{ version_code: 1 }, { version_code: 2 }],
    first_seen: pastReport({ at: daysAgo(1) }).started_at,
    last_seen: pastReport({ at: daysAgo(0) }).started_at,
  };
  const latest_report = { path: join(folders[1] ?? '', 'report.html'), seq: 2 };
  expect((await call('findings.list', {})).findings).toMatchObject([{ ...row, latest_report }]);

  for (const folder of folders) rmSync(folder, { recursive: true });
  expect((await call('findings.list', {})).findings).toMatchObject([
    { ...row, latest_report: null },
  ]);
});

it.each([
  [{}, ['Black', 'NPE'], 2],
  [{ all: true }, ['Black', 'Cable', 'Theirs', 'NPE'], 0],
  [{ new: true }, ['Black'], 2],
  [{ task: 'smoke' }, ['NPE'], 0],
  [{ device: 'tablet' }, ['Black'], 2],
  [{ days: 1 }, ['Black'], 2],
  [{ severity: 'error' }, ['NPE'], 1],
] as const)('filters by %j', async (filter, messages, hidden) => {
  const findings: PastFinding[] = [
    { type: 'task_failure', message: 'Cable', extra: { cause: 'device' } },
    { type: 'crash', severity: 'info', message: 'Theirs' },
    { type: 'watchdog', severity: 'warning', message: 'Black' },
  ];
  const { call } = await projectWith([
    crashed(1),
    { build: 2, task: 'mail', device: 'tablet', findings },
  ]);
  const expected = { findings: messages.map((message) => ({ message })), hidden, runs: 2 };
  expect(await call('findings.list', filter)).toMatchObject(expected);
});

it('links the report of the build that was asked about', async () => {
  const { call, folders } = await projectWith([crashed(1), crashed(2)]);
  const { findings } = await call('findings.list', { build: '1' });
  expect(findings[0]?.latest_report?.path).toBe(join(folders[0], 'report.html'));
});
