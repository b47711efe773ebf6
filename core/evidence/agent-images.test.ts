import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { deleteOldImages, newImagePath } from './agent-images.ts';

it("deletes agents' old pictures, and not a person's", async () => {
  const out = scratchFolder({ 'screenshots/agent_of_chaos.png': '' });
  const files = [
    newImagePath(out, '10.0.0.2:5555'),
    join(out, 'screenshots', 'agent_of_chaos.png'),
  ];
  writeFileSync(files[0], '');
  const after = async (days, kept) => {
    await deleteOldImages(out, kept, new Date(Date.now() + days * 86_400_000));
    return files.map(existsSync);
  };
  expect(await after(13, 14)).toEqual([true, true]);
  expect(await after(15, 0)).toEqual([true, true]);
  expect(await after(15, 14)).toEqual([false, true]);
});
