import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { nextCommand } from './next-command.ts';

const LINUX = { env: {}, platform: 'linux' };
const WINDOWS = { env: { npm_command: 'exec' }, platform: 'win32' };

it('carries the flags over, and goes through npx where this command did', () => {
  expect(nextCommand(['repair', '夜间'], { project: '.' }, LINUX)).toBe('playproof repair 夜间');
  const flags = { project: 'C:\\my tests', device: 'sim:bugs=crash' };
  expect(nextCommand(['run', 'a b'], flags, WINDOWS)).toBe(
    'npx playproof run "a b" --device sim:bugs=crash --project "C:\\my tests"',
  );
});

it.skipIf(process.platform === 'win32')('hands sh each name as it is', () => {
  const names = ['a "b"', "it's", '$HOME', '$(echo x)', '`echo x`', "it's $5", 'a\\', 'a; b', '*'];
  const script = String.raw`playproof() { printf '%s\n' "$@"; }; ${nextCommand(names, {}, LINUX)}`;
  const heard = execFileSync('sh', ['-c', script], { encoding: 'utf8' });
  expect(heard.trimEnd().split('\n')).toEqual(names);
});

it.each(['a "b"', '$(echo x)', '%PATH%', 'a ”b'])('leaves out %s on Windows', (name) => {
  expect(nextCommand(['repair', name], {}, WINDOWS)).toBe('npx playproof repair "…"');
});
