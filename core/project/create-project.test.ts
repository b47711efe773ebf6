import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { createProject } from './create-project.ts';

it.each(['mine.json', 'mine.recipe'])('adds no task beside %s', async (name) => {
  const folder = scratchFolder({ [`task_definitions/${name}`]: '' });
  await createProject(folder, { withDemo: true });
  expect(readdirSync(join(folder, 'task_definitions'))).toEqual([name]);
});
