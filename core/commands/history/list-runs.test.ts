import { expect, it } from 'vitest';
import { scratchProject, storedReport } from '../../../testing/authoring.ts';

const at = (place: string) => `outputs/findings/${place}/report.json`;
const RUNS = {
  [at('20260101/pixel/235900_a')]: storedReport({ task: 'oldest' }, 'warning'),
  [at('20260102/手机/080000_b')]: storedReport({ task: 'early', device: '手机' }, 'critical'),
  [at('20260102/pixel/090000_c')]: storedReport({ task: 'late', status: 'failed' }),
  [at('20260102/pixel/100000_d')]: '{ "task": "cut o',
  [at('20260102/pixel/110000_e')]: { task: 'not a report' },
  'outputs/findings/20260102/pixel/120000_f/trace.jsonl': '',
  'outputs/findings/20260102/stray.txt': '',
};

it('lists the readable runs, newest first across devices and days', async () => {
  const { call } = await scratchProject(RUNS);
  const url = '/runs/20260102/%E6%89%8B%E6%9C%BA/080000_b/report.html';
  expect(await call('run.list', {})).toMatchObject({
    runs: [
      { task: 'late', tone: 'bad' },
      { task: 'early', tone: 'bad', counts: { critical: 1 }, url },
      { task: 'oldest', tone: 'mixed' },
    ],
    more: false,
  });
});

it.each([
  [{ limit: 2 }, ['late', 'early'], true],
  [{ limit: 1, task: 'oldest' }, ['oldest'], false],
  [{ device: '手机' }, ['early'], false],
  [{ status: 'failed' }, ['late'], false],
  [{ severity: 'warning' }, ['early', 'oldest'], false],
  [{ severity: 'error' }, ['early'], false],
] as const)('filters by %j', async (filter, tasks, more) => {
  const { call } = await scratchProject(RUNS);
  const expected = { runs: tasks.map((task) => ({ task })), more };
  expect(await call('run.list', filter)).toMatchObject(expected);
});

it('lists nothing before the first run', async () => {
  const { call } = await scratchProject();
  expect(await call('run.list', {})).toEqual({ runs: [], more: false });
});
