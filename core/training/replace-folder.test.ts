import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { replaceFolder } from './replace-folder.ts';

it('puts the old folder back where the new one cannot take its place', async () => {
  const root = scratchFolder({ 'set/data.yaml': 'old' });
  const losing = (draft) => rm(draft, { recursive: true });
  await expect(replaceFolder(join(root, 'set'), losing)).rejects.toThrow('Cannot write');
  expect(readdirSync(root, { recursive: true })).toEqual(['set', join('set', 'data.yaml')]);
});
