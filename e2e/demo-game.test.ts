import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startSimulator } from '../simulator/testing/running-simulator.ts';
import { freePort, playproof, startCli } from '../testing/cli.ts';
import { findProgram } from '../testing/programs.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { playsVariants } from '../testing/variants.ts';

const smoke = (device) => playproof(['run', 'smoke', '--device', device]);
const CLEAN = { status: 'completed', findings: [], notices: [] };
const adb = findProgram('adb');

describe('smoke on the healthy game', { timeout: 180_000 }, () => {
  it.each(['sim', 'sim:profile=phone'])('passes on %s, and shows each step', async (device) => {
    const run = await smoke(device);
    expect(run.json).toMatchObject({ ...CLEAN, popups_dismissed: ['Daily gift'] });
    expect(run.json.steps).toHaveLength(23);
    expect(run.stderr).toMatch(/✓ 9 +Buy it +text "Buy"/);
    expect(run.code).toBe(0);
  });

  it.runIf(playsVariants)(
    'passes on screencap when scrcpy keeps failing, and says so',
    async () => {
      const run = await smoke('sim:faults=no-scrcpy');
      expect(run.json).toMatchObject({
        ...CLEAN,
        notices: [{ code: 'stream-restart' }, { code: 'screencap-fallback' }],
      });
      expect(run.stderr).toContain('failed 2 times in a row');
      expect(run.code).toBe(0);
    },
  );

  it.skipIf(!adb)('passes through a real adb, whose server it starts', async () => {
    const address = await startCli(['sim']).said(/127\.0\.0\.1:\d+/);
    const adbPort = await freePort();
    const env = { ADB: adb, HOME: scratchFolder(), ADB_EMU: '0', ADB_MDNS: '0', ADB_USB: '0' };
    const runAdb = (...args) =>
      promisify(execFile)(adb, ['-P', String(adbPort), ...args], {
        env: { ...process.env, ...env },
      });
    onTestFinished(() => runAdb('kill-server'));

    expect((await playproof(['devices'], { adbPort, env })).json).toEqual({ devices: [] });
    await runAdb('connect', address);
    const run = await playproof(['run', 'smoke', '--device', address], { adbPort, env });
    expect(run.json).toMatchObject({ ...CLEAN, device: address });
    expect(run.code).toBe(0);
  });
});

describe('the other demo tasks', () => {
  it('map-zoom pinches with two fingers, on a phone that was asleep', async () => {
    expect(
      (await playproof(['run', 'map-zoom', '--device', 'sim:faults=asleep'])).json,
    ).toMatchObject(CLEAN);
  });

  it('map-zoom goes through the multi-touch helper without scrcpy, which starts once', async () => {
    const { serverPort: adbPort, process: simulator } = await startSimulator('faults=no-scrcpy');
    const { json } = await playproof(['run', 'map-zoom'], { adbPort });
    expect(json).toMatchObject({ status: 'completed', findings: [] });
    expect(simulator.events.filter(({ kind }) => kind === 'multi_touch')).toHaveLength(3);
    expect(simulator.events.filter(({ command }) => command?.includes('injector'))).toHaveLength(1);
  });

  it('built-ins uses each built-in action, a parameter, a variable and a subroutine', async () => {
    const { json } = await playproof([
      'run',
      'built-ins',
      '--device',
      'sim',
      '--param',
      'grant=40',
    ]);
    expect(json).toMatchObject(CLEAN);
    expect(json.steps.map(({ node }) => node)).toContain('Collect the gift');
    expect(json.steps.at(-1).results[0].stdout).toBe('gold was 1240, and is 740.');
  });

  it('battle-units finds each kind of moving unit with the trained model', async () => {
    const { json } = await playproof(['run', 'battle-units', '--device', 'sim']);
    expect(json).toMatchObject(CLEAN);
    const heightOf = (name) => json.steps.find(({ node }) => node === name).recognition.center[1];
    // Foes roam around y = 540 and allies around 880, by up to 85.
    expect(Math.abs(heightOf('A foe') - 540)).toBeLessThan(100);
    expect(Math.abs(heightOf('A spark') - 880)).toBeLessThan(100);
    expect(Math.abs(heightOf('A sprout') - 880)).toBeLessThan(100);
    expect(json.steps.at(-1).node).toBe('No foe is left');
  });

  it('hand-off waits for an agent, and resumes as a new run', async () => {
    const { serverPort: adbPort, process: simulator } = await startSimulator();
    const first = await playproof(['run', 'hand-off', '--param', 'name=勇者 Zoë'], { adbPort });
    expect(first.json).toMatchObject({
      status: 'agent_required',
      ok: false,
      handoff: { node: 'Shopping' },
    });
    expect(first.code).toBe(4);
    expect(simulator.events).toContainEqual(
      expect.objectContaining({ message: 'name set: 勇者 Zoë' }),
    );

    const second = await playproof(['run', 'hand-off', '--start-after', 'Shopping'], { adbPort });
    expect(second.json.steps.map((step) => step.node)).toEqual([
      'Leave the shop',
      'Back in the lobby',
    ]);
    expect(second.json.run_id).not.toBe(first.json.run_id);
    expect(second.code).toBe(0);
  });
});
