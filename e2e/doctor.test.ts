import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { playproof } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';

it('the doctor says first that there is no adb, and exits with 3', async () => {
  const { code, stderr } = await playproof(['doctor']);
  expect(code).toBe(3);
  expect(stderr).toMatch(/^adb +broken +There is no adb at .*\nDevice +not tried/);
});

it('the doctor exits with 1 for a broken capability, and saves a bundle', async () => {
  const path = join(scratchFolder(), '报告.zip');
  const device = 'sim:size=360x640,faults=no-scrcpy+input-denied';
  const { code, stderr, json } = await playproof(['doctor', '--device', device, '--bundle', path]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^Screenshot +works +\d+ ms/m);
  expect(stderr).toMatch(/^Touch +broken .*INJECT_EVENTS/m);
  expect(stderr).toContain('Look through it before you share it');
  expect(json).toMatchObject({ verdict: 'broken', bundle: { path } });
  expect(existsSync(path)).toBe(true);
});
