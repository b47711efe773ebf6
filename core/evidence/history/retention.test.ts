import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { unstoppable } from '../../base/waiting.ts';
import { lockRun } from '../run-lock.ts';
import { applyRetention } from './retention.ts';

const NOW = new Date(2026, 2, 15, 0, 5);
const ID = '120000_abcdef';
const trace = (run_id = ID, device = 'sim:1') =>
  `${JSON.stringify({ event: 'run_started', schema_version: 1, run_id, task: 't', device })}\n{"to`;
const run = (folder: string, text = trace()) => ({
  [`${folder}/trace.jsonl`]: text,
  [`${folder}/video/1.mp4`]: 'video',
});

it('deletes our runs from before the last kept day, and the folders that they leave empty', async () => {
  const root = scratchFolder({ ...run(`20260228/sim_1/${ID}`), ...run(`20260301/sim_1/${ID}`) });
  expect(await applyRetention(root, 14, NOW, unstoppable())).toBe(1);
  expect(readdirSync(root)).toEqual(['20260301']);
});

it('leaves a run that is still going', async () => {
  const root = scratchFolder(run(`20200101/sim_1/${ID}`));
  const release = await lockRun(join(root, `20200101/sim_1/${ID}`));
  expect(await applyRetention(root, 14, NOW, unstoppable())).toBe(0);
  release();
});

it.each([0, -1, 1e12])('keeps everything when the days are %d', async (days) => {
  const root = scratchFolder(run(`20200101/sim_1/${ID}`));
  expect(await applyRetention(root, days, NOW, unstoppable())).toBe(0);
});

it('leaves whatever Playproof did not put there', async () => {
  const theirs = {
    '20260101/notes.txt': 'mine',
    '20260101/sim_1/notes.txt': 'mine',
    '20260101/sim_1/130000_aaaaaa/report.json': '{"task": "from another tool"}',
    ...run('20260101/sim_1/140000_bbbbbb'),
    ...run('20260101/sim_1/150000_cccccc', '{"event": "other"}\n'),
    ...run(`20260101/sim_1/${ID} copy`),
    ...run(`20260101/keep/${ID}`),
    ...run(`20260231/sim_1/${ID}`),
  };
  const root = scratchFolder({ ...theirs, ...run(`20260101/sim_1/${ID}`) });
  mkdirSync(join(root, '20260102/empty'), { recursive: true });
  expect(await applyRetention(root, 14, NOW, unstoppable())).toBe(1);
  const kept = [...Object.keys(theirs), '20260102/empty'];
  expect(kept.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

it('follows no link, at any depth', async () => {
  const outside = scratchFolder(run(`20260101/sim_1/${ID}`));
  const root = scratchFolder({
    '20260102/.keep': '',
    '20260103/sim_1/.keep': '',
    ...run(`20260104/sim_1/${ID}`),
  });
  const link = (target: string, path: string) =>
    symlinkSync(join(outside, target), join(root, path), 'junction');
  link('20260101', '20260101');
  link('20260101/sim_1', '20260102/sim_1');
  link(`20260101/sim_1/${ID}`, `20260103/sim_1/${ID}`);
  link('20260101', `20260104/sim_1/${ID}/link`);
  expect(await applyRetention(root, 14, NOW, unstoppable())).toBe(1);
  expect(existsSync(join(outside, `20260101/sim_1/${ID}/video/1.mp4`))).toBe(true);
});
