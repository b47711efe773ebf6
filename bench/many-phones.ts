import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { installedPath } from '../core/base/installation.ts';
import { invoke } from '../core/commands/gate.ts';
import { openShelf, type ShelvedPhone } from '../testing/shelf.ts';
import { judge } from './support/figures.ts';

// Ten of the demo suite's cases for each phone, on 1 to 8 phones. Each size has a process of
// its own. The simulators are other processes, so their memory and CPU are apart from Playproof's.

const SIZES = [1, 2, 4, 8];
const MOST_MB_A_PHONE = 150;
/** Linux counts a process's time in hundredths of a second. */
const TICKS_A_SECOND = 100;

const figuresSchema = z.record(z.string(), z.number().nullable());
type Figures = z.infer<typeof figuresSchema>;

/** NaN where the system does not tell. */
function cpuSecondsOf(phones: ShelvedPhone[]): number {
  if (process.platform !== 'linux') return NaN;
  const ticks = phones.map(({ simulator }) => {
    const fields = readFileSync(`/proc/${simulator.pid}/stat`, 'utf8').split(') ')[1]?.split(' ');
    return Number(fields?.[11]) + Number(fields?.[12]);
  });
  return ticks.reduce((a, b) => a + b) / TICKS_A_SECOND;
}

async function measure(size: number): Promise<Figures> {
  const demo = installedPath('task_definitions');
  const lobby = JSON.parse(readFileSync(join(demo, 'suites', 'lobby.json'), 'utf8'));
  // The shop's case counts the gold, and so passes only once after a start.
  const repeatable = lobby.cases.filter((each: unknown) => each !== 'case-shop');
  const cases = Array.from({ length: 5 * size }, () => repeatable).flat();
  const shelf = await openShelf({
    phones: Array.from({ length: size }, (_, place) => `seed=${place + 1},max_fps=15`),
    files: { 'task_definitions/suites/night.json': { ...lobby, cases } },
  });
  cpSync(demo, join(shelf.folder, 'task_definitions'), { recursive: true });

  const before = { own: process.cpuUsage(), simulators: cpuSecondsOf(shelf.phones) };
  const devices = shelf.phones.map(({ id }) => id);
  const { summary } = await invoke('suite.run', { suite: 'night', devices }, shelf.call);
  const { user, system } = process.cpuUsage(before.own);
  const simulators = cpuSecondsOf(shelf.phones) - before.simulators;
  await shelf.close();

  const rounded = (value: number): number => Math.round(value * 10) / 10;
  return {
    phones: size,
    cases: summary.cases,
    passed: summary.cases_passed,
    findings: summary.findings,
    cases_a_minute: rounded((60 * summary.cases) / summary.duration_s),
    own_cpu_s_a_case: rounded((user + system) / 1e6 / summary.cases),
    simulators_cpu_s_a_case: rounded(simulators / summary.cases),
    peak_mb: Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

const [script = '', size] = process.argv.slice(1);
if (size) {
  console.log(JSON.stringify(await measure(Number(size))));
} else {
  const rows = SIZES.map((phones) => {
    const output = execFileSync(process.execPath, [script, String(phones)], { encoding: 'utf8' });
    return figuresSchema.parse(JSON.parse(output));
  });
  console.log(`On ${availableParallelism()} cores, which the simulators share:`);
  console.table(rows);
  const [one, most] = [rows[0]?.peak_mb ?? NaN, rows.at(-1)?.peak_mb ?? NaN];
  const added = Math.round((most - one) / (Math.max(...SIZES) - 1));
  judge(`An added phone costs ${added} MB, of at most ${MOST_MB_A_PHONE}`, added < MOST_MB_A_PHONE);
  judge(
    'Every case passes, with no finding',
    rows.every(({ cases, passed, findings }) => passed === cases && findings === 0),
  );
}
