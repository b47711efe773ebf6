import { systemClock } from '../../base/clock.ts';
import { hasCode } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import type { VitalsSample } from '../../model/vitals.ts';
import { type Check, timed } from './check.ts';

const LOG_SECONDS = 300;
/** Frame rate and CPU are differences between reads, and the first goes on finding the layer. */
const MOST_VITALS_READS = 4;
const VITALS_GAP_MS = 500;

const VITALS = [
  { key: 'fps', name: 'frame rate', unit: ' fps' },
  { key: 'memory_mb', name: 'memory', unit: ' MB' },
  { key: 'cpu_percent', name: 'CPU', unit: '% CPU' },
  { key: 'temperature_c', name: 'temperature', unit: ' °C' },
] as const;

export const checkDump: Check = async ({ device }, signal) => {
  try {
    const { value: xml, ms } = await timed(() => device.ui.dump(signal));
    const { nodes } = parseUiTree(xml);
    const worded = nodes.filter(({ text }) => text).length;
    return { status: 'works', ms, detail: `Views: ${nodes.length}, with text: ${worded}.` };
  } catch (error) {
    if (!hasCode(error, 'dump-failed')) throw error;
    const remedy = 'Try again on a still screen, with no other automation tool running.';
    return { status: 'broken', detail: error.message, remedy };
  }
};

export const checkLogcat: Check = async ({ device, specimens }, signal) => {
  const { value: entries, ms } = await timed(() => device.readLog(LOG_SECONDS, signal));
  specimens.log = entries.map(({ line }) => line);
  const span = `the last ${LOG_SECONDS / 60} minutes`;
  if (entries.length > 0) {
    return { status: 'works', ms, detail: `Lines from ${span}: ${entries.length}.` };
  }
  return {
    status: 'limited',
    ms,
    detail: `The log has no line from ${span}. If it stays empty, crashes go unseen.`,
    remedy: 'In the developer options, see that "Logger buffer sizes" is not off.',
  };
};

export const checkVitals: Check = async ({ device }, signal) => {
  const app = await device.apps.foreground(signal);
  const sampler = device.sampleVitals();
  const seen = new Map<keyof VitalsSample, string>();
  let ms = 0;
  for (let reads = 0; reads < MOST_VITALS_READS && seen.size < VITALS.length; reads++) {
    if (reads > 0) await sleep(systemClock, VITALS_GAP_MS, signal);
    const read = await timed(() => sampler.read(app, signal));
    ms = Math.max(ms, read.ms);
    for (const { key, unit } of VITALS) {
      const value = read.value.sample[key];
      if (value !== null) seen.set(key, `${value}${unit}`);
    }
  }

  if (seen.size === 0) {
    const detail = 'The phone tells no frame rate, memory, CPU or temperature.';
    return { status: 'broken', detail, remedy: 'Check budgets on another phone.' };
  }
  const readings = VITALS.flatMap(({ key }) => seen.get(key) ?? []).join(', ');
  const detail = `${readings}, with ${app ?? 'no app'} in front.`;
  const missing = VITALS.filter(({ key }) => !seen.has(key)).map(({ name }) => name);
  if (missing.length === 0) return { status: 'works', ms, detail };
  return {
    status: 'limited',
    ms,
    detail: `${detail} Not told: ${missing.join(', ')}.`,
    remedy: 'Open your game at a screen that moves, and try again.',
  };
};
