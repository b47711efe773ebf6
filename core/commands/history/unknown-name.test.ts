import { expect, it } from 'vitest';
import { whyNoRunHas } from './unknown-name.ts';

const RUNS = ['smoke', 'mail', 'smoke'].map((task) => ({ task, device: 'pixel' }));

it.each([
  [{ task: 'smok' }, 'No run had the task "smok". Known: mail, smoke.'],
  [{ task: 'mail', device: 'sim' }, 'No run had the device "sim". Known: pixel.'],
  [{ task: 'mail', device: 'pixel' }, undefined],
])('names what is known for %j', (filter, words) => {
  expect(whyNoRunHas(filter, RUNS)).toBe(words);
});
