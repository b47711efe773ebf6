import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { measureRun } from '../testing/measured-run.ts';
import { addDemoTo } from '../testing/write-files.ts';
import { judge, median } from './support/figures.ts';

// What the flight recorder costs a run that finds nothing: `smoke`, with it and without, in turn.

const PAIRS = 10;
const TARGET_RATIO = 1.05;

const project = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
addDemoTo(project);

async function cpuMsOfRun(enabled: boolean): Promise<number> {
  const config = { findings: { enabled }, replay_cache: { enabled: false } };
  writeFileSync(join(project, 'config.yaml'), JSON.stringify(config));
  const { result, cpuMs } = await measureRun(['smoke', '--project', project, '--device', 'sim']);
  if (!result.ok || result.findings.length > 0) throw new Error(`See ${result.report.run_dir}`);
  return cpuMs;
}

const pairs: { on: number; off: number }[] = [];
for (let pair = 0; pair < PAIRS; pair++) {
  // The machine's speed drifts, so each goes first as often as the other.
  const isOnFirst = pair % 2 === 0;
  const [first, second] = [await cpuMsOfRun(isOnFirst), await cpuMsOfRun(!isOnFirst)];
  const [on, off] = isOnFirst ? [first, second] : [second, first];
  pairs.push({ on, off });
  console.log(`recording ${on.toFixed(0)} ms of CPU, not recording ${off.toFixed(0)} ms`);
}
rmSync(project, { recursive: true });

const ratios = pairs.map(({ on, off }) => on / off);
const ratio = median(ratios);
const range = `${Math.min(...ratios).toFixed(3)} to ${Math.max(...ratios).toFixed(3)}`;
console.log(`\nRecording costs ${ratio.toFixed(3)}× the CPU (median of pairs from ${range}).`);
judge(`Target (under ${TARGET_RATIO}×)`, ratio < TARGET_RATIO);
