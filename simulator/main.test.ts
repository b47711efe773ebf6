import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { platform } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder, SimulatorProcess, startSimulator } from './testing/running-simulator.ts';

async function refusal(args) {
  const simulator = new SimulatorProcess(args);
  const [code] = await once(simulator.child, 'close');
  expect(code).toBe(2);
  expect(simulator.events).toMatchObject([{ event: 'error' }]);
  return simulator.events[0].message;
}

it('says first that it is ready, outlives Ctrl-C, and leaves when stdin closes', async () => {
  const { process, shell, serverPort, adbdPort } = await startSimulator();
  expect(process.events[0]).toEqual({ event: 'ready', serial: 'sim-0001', serverPort, adbdPort });
  expect(await process.event(['app'])).toMatchObject({ package: 'dev.playproof.lanternisle' });

  // Windows cannot send one process a Ctrl-C: there, any signal kills.
  if (platform() !== 'win32') process.child.kill('SIGINT');
  expect(await shell('echo alive')).toBe('alive\n');
  expect(await process.event(['shell'])).toEqual({ event: 'shell', command: 'echo alive' });
  process.child.stdin.end();
  expect(await once(process.child, 'exit')).toEqual([0, null]);
});

it('refuses a bad option, replay, log or port with one line and exit code 2', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'file'), '');
  const { adbdPort } = await startSimulator();

  expect(await refusal(['bugs=gremlin'])).toMatch(/"gremlin".*native-crash/);
  expect(await refusal([`replay=${join(folder, 'no.json')}`])).toMatch(/no\.json \(ENOENT\)/);
  expect(await refusal([`log=${join(folder, 'file', 'taps')}`])).toMatch(/Cannot write the input/);
  expect(await refusal(['', '--port', String(adbdPort)])).toMatch(/already in use/);
  expect(await refusal(['', '--port', 'eighty'])).toMatch(/not a port/);
});

it('answers a bad control line with an error, and carries on', async () => {
  const { process } = await startSimulator('start=launcher');
  expect((await process.order('{oops')).message).toMatch(/not JSON/);
  expect((await process.order({ do: 'fault', name: 'x', on: true })).message).toMatch(/no-scrcpy/);
  expect((await process.order({ do: 'crash' })).message).toMatch(/No app is in front/);
  expect(await process.order({ do: 'sleep' })).toEqual({ event: 'done' });
});

it('appends a line to the log for each input', async () => {
  const log = join(scratchFolder(), 'taps.jsonl');
  const { shell } = await startSimulator(`log=${log},start=launcher`);
  await shell('input tap 1 2; input swipe 3 4 3 4 500; input swipe 5 6 5 30 20');
  await shell("input keyevent 0 BACK; input text 'a%sb'");

  const lines = readFileSync(log, 'utf8').trimEnd().split('\n');
  const common = { t: expect.any(Number), stray: false };
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { ...common, kind: 'tap', x: 1, y: 2 },
    { ...common, kind: 'long_press', x: 3, y: 4 },
    { ...common, kind: 'swipe', x: 5, y: 6, x2: 5, y2: 30 },
    { ...common, kind: 'key', x: null, y: null, keycode: 4 },
    { ...common, kind: 'text', x: null, y: null, text: 'a b' },
  ]);
});
