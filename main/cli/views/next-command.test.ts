import { expect, it } from 'vitest';
import { nextCommand } from './next-command.ts';

it('carries the flags over, and goes through npx where this command did', () => {
  expect(nextCommand(['repair', '夜间'], { project: '.' }, {})).toBe('playproof repair 夜间');
  const flags = { project: 'C:\\my tests', device: 'sim:bugs=crash' };
  expect(nextCommand(['run', 'a b'], flags, { npm_command: 'exec' })).toBe(
    'npx playproof run "a b" --device sim:bugs=crash --project "C:\\my tests"',
  );
});

it('keeps a quote in a name from ending the word', () => {
  expect(nextCommand(['repair', 'a "b"'], {}, {})).toBe(String.raw`playproof repair "a \"b\""`);
});
