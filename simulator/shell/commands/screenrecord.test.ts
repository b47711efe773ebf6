import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { GAME, startSimulator } from '../../testing/running-simulator.ts';

const RECORD = 'screenrecord --output-format=h264 --bit-rate 4000000 --time-limit 1 -';
const [PICTURE, KEY_FRAME, SEI, SPS, PPS] = [1, 5, 6, 7, 8];

function unitTypes(video) {
  const units = video.toString('latin1').split('\0\0\x01').slice(1);
  return units.map((unit) => unit.charCodeAt(0) & 0x1f).filter((type) => type !== SEI);
}

it('records a still screen as one key frame, and a turn as one more picture', async () => {
  const sim = await startSimulator('start=launcher,faults=no-scrcpy');
  expect(unitTypes(await sim.bytes(RECORD))).toEqual([SPS, PPS, KEY_FRAME]);

  const stream = await sim.stream(RECORD);
  await once(stream, 'readable');
  await sim.process.order({ do: 'rotate', rotation: 1 });
  expect(unitTypes(await buffer(stream))).toEqual([SPS, PPS, KEY_FRAME, PICTURE]);
});

it('refuses other forms, and prints nothing under empty-recording', async () => {
  const sim = await startSimulator('faults=empty-recording');
  expect(await sim.shell('screenrecord /sdcard/a.mp4; echo $?')).toMatch(/h264.*\n2\n$/);
  expect(await sim.shell(RECORD)).toBe('');
});

it('tells the build, and kills the app without a word', async () => {
  const sim = await startSimulator('build=7');
  expect(await sim.shell(`dumpsys package ${GAME}`)).toMatch(/Code=7 .*Name=1\.7\.0\n/s);
  await sim.process.order({ do: 'kill' });
  expect(await sim.shell(`pidof ${GAME}`)).toBe('');
  expect(await sim.shell('logcat -d')).not.toContain('died');
});
