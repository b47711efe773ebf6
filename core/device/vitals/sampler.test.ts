import { expect, it } from 'vitest';
import { VirtualClock } from '../../../testing/virtual-clock.ts';
import { VitalsSampler } from './sampler.ts';

const surface = (id) => `SurfaceView[com.game/.Main](BLAST)#${id}`;
const NOTHING = {
  fps: null,
  long_frames: null,
  memory_mb: null,
  cpu_percent: null,
  temperature_c: null,
};

/** A game at 50 FPS on half a core. Each sample is a second after the last. */
function sampledPhone(changes = {}) {
  const phone = { second: 0, pid: 7, layers: [surface(1)], drawing: surface(1), ...changes };
  const sent = [];

  function activity(line) {
    const { second, pid } = phone;
    const stat = `${pid} (game) S 1 1 0 0 -1 0 0 0 0 0 ${second * 50} 0 0 0 20 0 9 0 0 9 9`;
    const isVisible = line.includes(`/proc/${pid}/`) && !phone.hidesProc;
    const times = Array.from({ length: 127 }, (_, row) => (second * 50 + row + 1) * 20e6);
    const rows = line.includes(phone.drawing) ? times.map((time) => `1\t${time}\t1`) : [];
    return [`${second}.00 1.00`, isVisible ? stat : 'cat: no', '16666666', ...rows].join('\n');
  }

  async function text({ line }) {
    sent.push(line);
    if (phone.isBroken) throw new Error('The answer broke off.');
    if (line.includes('pidof')) return `${phone.pid ?? ''}\n`;
    if (line.includes('--list')) return phone.layers.join('\n');
    if (line.includes('meminfo')) return line.includes(phone.pid) ? 'TOTAL PSS: 204800' : '';
    if (line.includes('battery')) return 'temperature: 305';
    return activity(line);
  }

  const sampler = new VitalsSampler({ text }, new VirtualClock());
  async function take(count, metric) {
    const samples = [];
    while (samples.length < count) {
      phone.second++;
      const { sample } = await sampler.read('com.game', new AbortController().signal);
      samples.push(metric ? sample[metric] : sample);
    }
    return samples;
  }
  return { phone, sent, take };
}

it('reads rates each time and the rest less often, in under 1.5 round trips a sample', async () => {
  const { sent, take } = sampledPhone();
  expect(await take(2)).toEqual([
    { ...NOTHING, memory_mb: 200, temperature_c: 30.5 },
    { ...NOTHING, fps: 50, long_frames: 0, cpu_percent: 50 },
  ]);
  await take(58);
  expect(sent.length).toBeLessThan(90);
});

it('has nothing while the app is gone, and follows its next process', async () => {
  const { phone, take } = sampledPhone();
  await take(2);
  Object.assign(phone, { pid: null, layers: [], drawing: surface(2) });
  expect(await take(2)).toEqual([NOTHING, NOTHING]);
  Object.assign(phone, { pid: 8, layers: [surface(2)] });
  expect(await take(2, 'fps')).toEqual([null, 50]);
});

it('finds a surface that was made anew, even beside an idle one', async () => {
  const { phone, take } = sampledPhone();
  await take(2);
  Object.assign(phone, { layers: [surface(2), surface(3)], drawing: surface(3) });
  expect(await take(4, 'fps')).toEqual([null, null, null, 50]);
});

it('has no frame rate for an app of plain views, and seldom looks again', async () => {
  const { sent, take } = sampledPhone({ layers: ['com.game/.Main#1'] });
  expect(new Set(await take(40, 'fps'))).toEqual(new Set([null]));
  expect(sent.filter((line) => line.includes('--list')).length).toBeLessThan(10);
});

it('lacks only CPU where /proc is hidden', async () => {
  const [, second] = await sampledPhone({ hidesProc: true }).take(2);
  expect(second).toEqual({ ...NOTHING, fps: 50, long_frames: 0 });
});

it('outlasts commands that fail', async () => {
  const { phone, take } = sampledPhone({ isBroken: true });
  expect(await take(1)).toEqual([NOTHING]);
  phone.isBroken = false;
  expect(await take(2, 'fps')).toEqual([null, 50]);
});
