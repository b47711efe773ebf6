import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { portWithoutAdb } from '../../testing/no-adb.ts';
import { filesUnder, scratchFolder } from '../../testing/scratch.ts';
import { unstoppable } from '../base/waiting.ts';
import { callCommand } from './gate.ts';
import { Workspace } from './workspace.ts';

/** `outcome` gives the error that a call ends with, which in a dry run may be its plan. */
async function openDry() {
  const project = scratchFolder();
  const adb = { host: '127.0.0.1', port: await portWithoutAdb(), program: join(project, 'no-adb') };
  const settings = { adb, allowLists: { packages: ['com.example.game'] } };
  const workspace = await Workspace.open({ project, settings, dryRun: true });
  onTestFinished(() => workspace.close());
  const call = { workspace, signal: unstoppable(), report() {} };
  return { project, outcome: (name, input) => callCommand(name, input, call).catch((e) => e) };
}

const GAME = { package: 'com.example.game' };
const BANK = { package: 'com.example.bank' };
const SWIPE = { device_id: 'sim:size=128x256,start=launcher', x1: 5, y1: 5, x2: 9, y2: 9 };

it.each([
  ['app.launch', GAME, BANK, 'refused'],
  ['app.stop', GAME, BANK, 'refused'],
  ['app.explore', GAME, { ...GAME, junit: 'results/' }, 'bad-argument'],
  ['recipe.do', { steps: ['back'] }, { steps: ['bakc'] }, 'invalid-file'],
  ['device.phrase', { phrase: 'tap Shop' }, { phrase: 'dance' }, 'bad-argument'],
  ['swipe', SWIPE, { ...SWIPE, x1: 999 }, 'bad-argument'],
])('a dry run of %s refuses what the real call would', async (name, good, bad, code) => {
  const { outcome } = await openDry();
  expect(await outcome(name, good)).toMatchObject({ code: 'dry-run' });
  expect(await outcome(name, bad)).toMatchObject({ code });
});

it.each([
  ['device.type', { text: 'hunter2' }],
  ['device.phrase', { phrase: 'type hunter2' }],
])('what %s is to type stays out of the audit', async (name, input) => {
  const { project, outcome } = await openDry();
  await outcome(name, input);
  const audit = readFileSync(filesUnder(project, /^audit-/)[0], 'utf8');
  expect(audit).toContain(name);
  expect(audit).not.toContain('hunter2');
});
