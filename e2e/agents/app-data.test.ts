import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { expect, it } from 'vitest';
import { httpAgent } from '../../testing/agent.ts';
import { GAME, NOTES, rig } from '../../testing/agent-rig.ts';
import { see, taskOf } from '../../testing/task-parts.ts';

const RUN_AS = { app_data: { run_as: true } };

const custom = (name, params, next) => ({
  recognition: { type: 'always' },
  action: { type: 'custom', name, params: { package: GAME, ...params } },
  next: [next],
});
const FROM_SAVE = {
  'task_definitions/rich.json': taskOf({
    Restore: custom('restore_app_data', { save: '富 翁' }, 'Launch'),
    Launch: custom('launch_app', { settle_ms: 0 }, 'Gold'),
    Gold: see('98765'),
  }),
};

it.each([
  ['run-as', RUN_AS, 'saves=on'],
  ['su', { app_data: { su: true } }, 'saves=on,root=on'],
])('through %s, a task starts from a save game', async (_, settings, sim) => {
  const { agent } = await rig({ settings, sim, files: FROM_SAVE });
  const call = (tool, input) => agent.call(tool, { package: GAME, ...input });
  const set = (key, value) => call('set_preference', { file: 'progress', key, value });
  await set('name', 'A <b> & "c"');
  await set('giftOffered', true);
  await set('gold', 98_765);
  expect(await set('gold', 'lots')).toMatchObject({
    ok: false,
    error: expect.stringContaining('type int'),
  });
  expect(await call('save_app_data', { save: '富 翁' })).toMatchObject({ ok: true, files: 1 });
  expect(await call('save_app_data', { save: '富 翁' })).toMatchObject({ ok: false });
  expect(await call('list_saves')).toMatchObject({ saves: ['富 翁'] });

  await call('clear_app');
  await call('write_app_file', { path: 'files/later.txt', content: 'later' });
  expect(await agent.call('run_task', { name: 'rich' })).toMatchObject({
    status: 'completed',
    findings: [],
  });
  const { preferences } = await call('get_preferences');
  expect(preferences).toContainEqual({
    file: 'progress',
    key: 'name',
    type: 'string',
    value: 'A <b> & "c"',
  });
  const { entries } = await call('list_app_files');
  expect(entries.map(({ path }) => path).join()).not.toMatch(/later|playproof/);
});

it('reads and writes files, queries a database, and keeps the data when a save is damaged', async () => {
  const { agent, project } = await rig({ settings: RUN_AS, sim: 'start=launcher' });
  const call = (tool, input) => agent.call(tool, { package: GAME, ...input });
  const database = new (await initSqlJs()).Database();
  database.run(
    "CREATE TABLE bag (item, count); INSERT INTO bag VALUES ('灯', 2), ('cake', 9007199254740993)",
  );
  const content = Buffer.from(database.export()).toString('base64');
  const path = 'databases/my game.db';
  await call('write_app_file', { path, content, encoding: 'base64' });
  expect(await call('read_app_file', { path })).toMatchObject({ content, encoding: 'base64' });
  await call('write_app_file', { path: 'files/long.txt', content: `a${'灯'.repeat(30_000)}` });
  expect(await call('read_app_file', { path: 'files/long.txt' })).toMatchObject({
    encoding: 'utf8',
    truncated: true,
  });

  const query = (sql, more) => call('query_database', { path, sql, ...more });
  expect(await query('SELECT * FROM bag WHERE count > ?', { params: [1] })).toMatchObject({
    columns: ['item', 'count'],
    rows: [
      ['灯', 2],
      ['cake', '9007199254740993'],
    ],
  });
  expect(await query('DELETE FROM bag')).toMatchObject({ code: 'refused' });
  expect(await query('SELECT 1; DELETE FROM bag')).toMatchObject({ ok: false });
  const endless =
    'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n';
  expect(await query(endless, { timeout_s: 0.5 })).toMatchObject({ code: 'timed-out' });

  await call('save_app_data', { save: 'start' });
  writeFileSync(join(project, 'assets', 'saves', GAME, 'start.zip'), 'PK');
  expect(await call('restore_app_data', { save: 'start' })).toMatchObject({ code: 'invalid-file' });
  expect(await call('restore_app_data', { save: 'strat' })).toMatchObject({
    error: expect.stringContaining('"start"'),
  });
  expect(await call('read_app_file', { path })).toMatchObject({ content });
  expect(await call('list_app_files', { package: NOTES })).toMatchObject({
    error: expect.stringContaining('debuggable'),
  });
});

it('a task cannot restore where the tool may not', async () => {
  const off = await rig({ files: FROM_SAVE });
  expect(await off.agent.call('run_task', { name: 'rich' })).toMatchObject({ code: 'refused' });

  const files = { ...FROM_SAVE, 'config.yaml': { mcp: { disabled_sets: ['app_data'] } } };
  const hidden = await rig({ settings: RUN_AS, files });
  expect(await hidden.agent.call('run_task', { name: 'rich' })).toMatchObject({ code: 'refused' });

  const { url } = await rig({ transport: 'http', settings: RUN_AS, files: FROM_SAVE });
  const reply = await (await httpAgent(url)).call('start_task', { name: 'rich' });
  expect(reply).toMatchObject({ code: 'refused', error: expect.stringContaining('token') });
});
