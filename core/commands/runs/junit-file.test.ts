import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { prepareJunit } from './junit-file.ts';

it('refuses a folder, also one that is yet to be made', () => {
  const folder = scratchFolder();
  expect(() => prepareJunit(folder)).toThrow(/is a folder.*junit\.xml/);
  expect(() => prepareJunit(`${folder}/results/`)).toThrow(/is a folder/);
  expect(() => prepareJunit(join(folder, 'results', 'junit.xml'))).not.toThrow();
});

it('makes no folder in a dry run', () => {
  const folder = scratchFolder();
  prepareJunit(join(folder, 'results', 'junit.xml'), { isDryRun: true });
  expect(readdirSync(folder)).toEqual([]);
});
