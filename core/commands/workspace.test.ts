import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { scratchProject } from '../../testing/authoring.ts';
import { scratchFolder } from '../../testing/scratch.ts';

const SHELF = JSON.stringify({ adb_servers: { shelf: '127.0.0.1:1' } });

async function openWithSettings(text) {
  const file = join(scratchFolder({ 'settings.json': text }), 'settings.json');
  vi.stubEnv('PLAYPROOF_SETTINGS', file);
  const { workspace } = await scratchProject();
  return {
    servers: async () => (await workspace.devices()).serverNames(),
    edit: (edited) => writeFileSync(file, edited),
  };
}

it('knows an adb server that is added while the project is open, also during the next edit', async () => {
  const { servers, edit } = await openWithSettings('{}');
  expect(await servers()).toEqual([]);
  edit(SHELF);
  expect(await servers()).toEqual(['shelf']);
  edit('{ "adb_serv');
  expect(await servers()).toEqual(['shelf']);
});

it('reaches devices once settings that were broken at first are mended', async () => {
  const { servers, edit } = await openWithSettings('{ "adb_serv');
  await expect(servers()).rejects.toThrow(/settings\.json/);
  edit(SHELF);
  expect(await servers()).toEqual(['shelf']);
});
