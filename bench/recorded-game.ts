import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { installedPath } from '../core/base/installation.ts';
import { hasCorpus, inCorpus } from '../testing/corpus.ts';
import { judge, median } from './support/figures.ts';

// Plays a recorded session of a real game, from a cold start each time, through adbkit and H.264.

const RUNS = 20;
const TAPS = 7;
/** From the first tap to the last, a player with no reaction time waits for nine frames of 300 ms. */
const INSTANT_PLAYER_MS = 2700;
const TARGET_RATIO = 1.6;

const inputSchema = z.object({ t: z.number(), kind: z.string(), stray: z.boolean() });

/** The time from first tap to last, or null for a run that went wrong. */
async function playOnce(): Promise<number | null> {
  const folder = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
  try {
    const log = join(folder, 'taps.jsonl');
    const device = `sim:replay=${inCorpus('recorded-game', 'session.json')},log=${log}`;
    const args = ['run', 'collect', '--project', inCorpus('recorded-game'), '--device', device];
    const passed = await new Promise<boolean>((resolve) => {
      const bin = installedPath('bin', 'playproof.js');
      execFile(process.execPath, [bin, ...args, '--out', folder], (error) => resolve(!error));
    });
    if (!passed) return null;

    const lines = readFileSync(log, 'utf8').trim().split('\n');
    const inputs = lines.map((line) => inputSchema.parse(JSON.parse(line)));
    const isExact =
      inputs.length === TAPS && inputs.every((each) => each.kind === 'tap' && !each.stray);
    const times = inputs.map((input) => input.t);
    return isExact ? Math.max(...times) - Math.min(...times) : null;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function describe(ms = NaN): string {
  return `${(ms / 1000).toFixed(2)} s (${(ms / INSTANT_PLAYER_MS).toFixed(2)}×)`;
}

if (hasCorpus) {
  const spans: number[] = [];
  for (let run = 1; run <= RUNS; run++) {
    const span = await playOnce();
    console.log(`run ${run}: ${span === null ? 'FAILED' : describe(span)}`);
    if (span !== null) spans.push(span);
  }

  spans.sort((a, b) => a - b);
  console.log(`\n${spans.length} of ${RUNS} runs made exactly ${TAPS} taps, none stray.`);
  console.log(`First to last tap, beside an instant player's ${INSTANT_PLAYER_MS / 1000} s:`);
  console.log(`  median ${describe(median(spans))}, slowest ${describe(spans.at(-1))}`);

  const isMet = spans.length === RUNS && Math.max(...spans) <= TARGET_RATIO * INSTANT_PLAYER_MS;
  judge(`Target (every run, within ${TARGET_RATIO}×)`, isMet);
}
