import { expect, it } from 'vitest';
import { needsOwnSimulator } from './forward.ts';

it.each([
  ['task.run', 'sim', 'sim', false],
  ['task.run', 'R58M', 'sim', false],
  ['task.run', 'sim:lang=zh', 'sim', true],
  ['task.run', 'sim:bugs=crash', 'sim:bugs=crash', true],
  ['suite.run', 'sim:seed=2,faults=drop', 'sim:seed=2,faults=drop', true],
  ['find_text', 'sim:bugs=crash', 'sim:bugs=crash', false],
])('%s on %s, with %s on show, starts a simulator of its own: %s', (name, device_id, shown, is) => {
  expect(needsOwnSimulator(name, { device_id }, shown)).toBe(is);
});
