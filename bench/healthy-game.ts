import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../core/base/installation.ts';
import { measureRun } from '../testing/measured-run.ts';

// False alarms: `smoke` on the game without bugs. The runs share one replay cache, as a user's do.

const SEEDS = 50;

const out = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
let clean = 0;
const seeds = Array.from({ length: SEEDS }, (_, index) => index + 1).values();

async function playSeeds(): Promise<void> {
  for (const seed of seeds) {
    const device = `sim:seed=${seed}`;
    const args = ['smoke', '--project', installedPath(), '--device', device, '--out', out];
    const { status, findings, steps } = (await measureRun(args)).result;
    console.log(`seed ${seed}: ${status}, ${steps.length} steps, ${findings.length} findings`);
    for (const { type, message } of findings) console.log(`  ${type}: ${message}`);
    if (status === 'completed' && findings.length === 0) clean++;
  }
}
// Two at once, since a busy computer must not pass for a bad game.
await Promise.all([playSeeds(), playSeeds()]);

console.log(`\n${clean} of ${SEEDS} runs completed with no finding.`);
if (clean === SEEDS) {
  rmSync(out, { recursive: true });
} else {
  console.log(`The reports are in ${out}.`);
  process.exitCode = 1;
}
