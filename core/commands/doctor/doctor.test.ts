import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { startSimulator } from '../../../simulator/testing/running-simulator.ts';
import { portWithoutAdb } from '../../../testing/no-adb.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { unstoppable } from '../../base/waiting.ts';
import { CHECK_IDS } from '../../model/doctor.ts';
import { decodeImage } from '../../vision/image-file.ts';
import { invoke } from '../gate.ts';
import { PLACEHOLDER_JAR } from '../simulator-process.ts';
import { Workspace } from '../workspace.ts';
import { scrub } from './scrub.ts';

const SMALL = 'size=360x640,max_fps=5';

async function openClinic(port, config = {}) {
  const project = scratchFolder({ 'config.yaml': config });
  const adb = { host: '127.0.0.1', port, program: join(project, 'no-adb') };
  const settings = { adb, scrcpyServer: PLACEHOLDER_JAR };
  const workspace = await Workspace.open({ project, settings });
  onTestFinished(() => workspace.close());
  return (name, report = (_progress) => {}) =>
    invoke(name, {}, { workspace, signal: unstoppable(), report });
}

/** The checks that have something to say against the phone. */
function ailments({ checks }) {
  const ailing = checks.filter(({ status }) => status !== 'works');
  return Object.fromEntries(ailing.map(({ check, status }) => [check, status]));
}

const notTriedFrom = (first) =>
  Object.fromEntries(CHECK_IDS.slice(CHECK_IDS.indexOf(first)).map((id) => [id, 'not_tried']));

it('passes a healthy phone, presses nothing, and bundles what it saw', async () => {
  const phone = await startSimulator(SMALL);
  const call = await openClinic(phone.serverPort);
  await expect(call('doctor.bundle')).rejects.toThrow('No device has been checked');

  const updates = [];
  const rivals = [];
  const checkup = await call('doctor.run', ({ update }) => {
    updates.push(update);
    if (update.check === 'device') rivals.push(call('doctor.run'));
  });
  expect([checkup.verdict, ailments(checkup)]).toEqual(['healthy', {}]);
  expect(updates.map(({ check }) => check)).toEqual(CHECK_IDS);
  expect(updates.filter(({ ms }) => ms === null)).toEqual([]);
  const [rival] = await Promise.all(rivals);
  expect(rival.checks[1].detail).toContain('busy with the doctor');
  expect(await phone.process.inputs(0)).toEqual([]);

  const files = unzipSync(readFileSync((await call('doctor.bundle')).path));
  expect(JSON.parse(strFromU8(files['doctor.json']))).toMatchObject({
    schema_version: 1,
    versions: { node: process.versions.node },
    device: { serial: 'sim-0001', android: '13', screen: [360, 640] },
    checks: checkup.checks,
  });
  const screenshot = await decodeImage(Buffer.from(files['screenshot.png']), 'screenshot.png');
  expect(screenshot).toMatchObject({ width: 360, height: 640 });
  expect(strFromU8(files['logcat.txt'])).toContain('ActivityManager');
});

it.each([
  [
    'no-scrcpy',
    'limited',
    { stream: 'limited', touch: 'limited', multi_touch: 'limited', text: 'limited' },
    'Aborted',
  ],
  [
    'no-scrcpy+no-helper+screencap-stall',
    'broken',
    {
      screenshot: 'broken',
      stream: 'broken',
      touch: 'limited',
      multi_touch: 'broken',
      text: 'limited',
    },
    'did not answer "screencap"',
  ],
  [
    'secure-window+dump-fails+no-vitals+input-denied',
    'broken',
    {
      screenshot: 'broken',
      stream: 'broken',
      dump: 'broken',
      vitals: 'broken',
      touch: 'broken',
      ...notTriedFrom('multi_touch'),
    },
    'USB debugging (Security settings)',
  ],
  ['unauthorized', 'no_device', { device: 'broken', ...notTriedFrom('screen') }, 'accept the USB'],
])('tells what is wrong under the faults %s', async (faults, verdict, expected, words) => {
  const phone = await startSimulator(`${SMALL},faults=${faults}`);
  const config = faults.includes('stall') ? { adb: { timeout_s: 3 } } : {};
  const checkup = await (await openClinic(phone.serverPort, config))('doctor.run');
  expect([checkup.verdict, ailments(checkup)]).toEqual([verdict, expected]);
  expect(checkup.checks.map(({ detail }) => detail).join()).toContain(words);
  expect(await phone.process.inputs(0)).toEqual([]);
});

it('goes on past a locked screen, until the phone is lost', async () => {
  const phone = await startSimulator(`${SMALL},faults=locked`);
  const call = await openClinic(phone.serverPort, { adb: { reconnect_s: 0.1 } });
  const checkup = await call('doctor.run', ({ update }) => {
    if (update.check === 'logcat') void phone.process.order({ do: 'link', state: 'absent' });
  });
  expect([checkup.verdict, ailments(checkup)]).toEqual([
    'no_device',
    { screen: 'broken', vitals: 'broken', ...notTriedFrom('touch') },
  ]);
});

it('tries nothing without adb, and can still save a bundle', async () => {
  const call = await openClinic(await portWithoutAdb());
  const checkup = await call('doctor.run');
  expect(ailments(checkup)).toEqual({ adb: 'broken', ...notTriedFrom('device') });
  expect((await call('doctor.bundle')).files).toEqual(['doctor.json']);
});

it.each([
  ['POST https://hooks.example/T0/B1/xyz failed', 'POST https://hooks.example/*** failed'],
  ['wss://ann:hunter2@example.com?key=1', 'wss://***@example.com?***'],
  ['Authorization: Bearer abc.def-12345', 'Authorization: Bearer ***'],
  ['{"accessToken": "a b", "level": 3}', '{"accessToken": ***, "level": 3}'],
  ['login password=hunter2 ok', 'login password=*** ok'],
  ['got eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.abc', 'got eyJ***'],
  ['There is no adb at /home/ann/sdk', 'There is no adb at ~/sdk'],
  ['Start proc 4242:com.example/u0a1', 'Start proc 4242:com.example/u0a1'],
])('scrubs %s', (line, scrubbed) => {
  expect(scrub(line, '/home/ann')).toBe(scrubbed);
});
