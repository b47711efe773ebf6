import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { storedReport } from '../../../testing/authoring.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { logRun, MAX_LOG_BYTES, readRunLog } from './run-log.ts';

const log = (out: string, run_id: string) =>
  logRun(out, storedReport({ run_id }, 'error'), join(out, 'findings/20260102/pixel', run_id));
const idsIn = async (out: string, name: string) =>
  (await readRunLog(join(out, name))).map((run) => run.run_id);

it('writes a versioned line with the build and the findings, and no absolute path', async () => {
  const out = join(scratchFolder({}), 'new 目录');
  const app = { package: 'com.game', version_name: '1.2', version_code: 12 };
  await logRun(out, storedReport({ app }, 'error'), join(out, 'findings/20260102/pixel/a'));
  const text = readFileSync(join(out, 'runs.jsonl'), 'utf8');
  const fingerprint = expect.stringMatching(/^[\da-f]{12}$/);
  expect(JSON.parse(text)).toMatchObject({
    schema_version: 1,
    app,
    folder: '20260102/pixel/a',
    findings: [{ fingerprint, type: 'watchdog', severity: 'error', message: 'Seen' }],
  });
  expect(text).not.toContain('目录');
});

it('starts a new line after a torn one', async () => {
  const out = scratchFolder({ 'runs.jsonl': '{"schema_version":1,"run_' });
  await log(out, 'a');
  expect(await idsIn(out, 'runs.jsonl')).toEqual(['a']);
});

it('rotates once and loses no line when many write to a full log together', async () => {
  const older = { 'runs.1.jsonl': '1', 'runs.2.jsonl': '2', 'runs.3.jsonl': '3' };
  const full = `${' '.repeat(MAX_LOG_BYTES)}\n`;
  const out = scratchFolder({ 'runs.jsonl': full, ...older, 'runs.4.jsonl': '4' });
  const ids = Array.from({ length: 30 }, (_, index) => `run${index}`);
  await Promise.all(ids.map((id) => log(out, id)));
  await log(out, 'last');
  const logged = [...(await idsIn(out, 'runs.1.jsonl')), ...(await idsIn(out, 'runs.jsonl'))];
  expect(logged.sort()).toEqual([...ids, 'last'].sort());
  expect(readdirSync(out)).toHaveLength(5);
  expect(readFileSync(join(out, 'runs.4.jsonl'), 'utf8')).toBe('3');
});

it('names the file that it cannot write', async () => {
  const out = scratchFolder({ 'runs.jsonl/inside': '' });
  await expect(log(out, 'a')).rejects.toThrow(/runs\.jsonl: it is a folder/);
});
