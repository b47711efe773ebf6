import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type * as Adbkit from '@devicefarmer/adbkit';
import { entryOf } from '../core/base/maps.ts';
import { openShelfForOrdeals } from '../testing/ordeal.ts';
import type { ShelvedPhone } from '../testing/shelf.ts';
import { randomOrdeals, undergoAll } from '../testing/soak.ts';
import { judge, median } from './support/figures.ts';

// A night on a shelf of phones, in one process: every run has a random fault, and some a crash.

const SEED = Number(process.env.PLAYPROOF_SEED ?? 1);
const RUNS = Number(process.env.PLAYPROOF_RUNS ?? 300);
const PHONES = 4;
const ROUNDS = 10;
const WARM_UP_ROUNDS = 2;
/** How much higher the last rounds may be than the first after the warm-up. */
const FLAT = { rss_mb: 1.15, heap_mb: 1.15, handles: 1, files_open: 1, temporary: 1 };

type Reading = Record<keyof typeof FLAT | 'on_phones', number>;

const { Adb } = createRequire(import.meta.url)('@devicefarmer/adbkit') as typeof Adbkit;
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

const scratch = mkdtempSync(join(tmpdir(), 'playproof-bench-'));
Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch, TMP: scratch });
const shelf = await openShelfForOrdeals(PHONES);

async function filesOn({ simulator: { address } }: ShelvedPhone): Promise<number> {
  const client = Adb.createClient({ host: '127.0.0.1', port: address.serverPort, bin: '' });
  const listing = await text(await client.getDevice(address.serial).shell('ls /data/local/tmp'));
  return listing.split('\n').filter(Boolean).length;
}

async function measure(): Promise<Reading> {
  // Sockets close, and native buffers are freed, a little after their owners.
  await sleep(1000);
  collectGarbage();
  await sleep(200);
  const { rss, heapUsed } = process.memoryUsage();
  const halfWritten = readdirSync(shelf.folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => /\.(tmp|part|\d{5,})$/.test(name),
  );
  return {
    rss_mb: Math.round(rss / 2 ** 20),
    heap_mb: Math.round(heapUsed / 2 ** 20),
    handles: process.getActiveResourcesInfo().length,
    files_open: existsSync('/proc/self/fd') ? readdirSync('/proc/self/fd').length : 0,
    temporary: readdirSync(scratch).length - 1 + halfWritten.length,
    on_phones: (await Promise.all(shelf.phones.map(filesOn))).reduce((a, b) => a + b),
  };
}

const ordeals = randomOrdeals(SEED, RUNS);
const endings = new Map<string, Record<string, number>>();
const readings: Reading[] = [];
let wrong = 0;
let crashes = 0;
for (let round = 0; round < ROUNDS; round++) {
  const share = ordeals.filter((_, place) => Math.floor((place * ROUNDS) / RUNS) === round);
  for (const { ordeal, result, wrongs } of await undergoAll(share, shelf)) {
    const hasCrash = result?.findings.some(({ type }) => type === 'crash') ?? false;
    const otherwise = result?.cause ? 'device problem' : 'recovered';
    const ending = hasCrash ? 'crash found' : otherwise;
    const counts = entryOf(endings, ordeal.fault ?? 'none', (): Record<string, number> => ({}));
    counts[ending] = (counts[ending] ?? 0) + 1;
    if (hasCrash) crashes++;
    if (wrongs.length === 0) continue;
    wrong++;
    console.log(JSON.stringify(ordeal), wrongs.join(' '), result?.report.run_dir);
  }
  readings.push(await measure());
  console.log(`round ${round + 1}`, JSON.stringify(readings.at(-1)));
}

console.table(Object.fromEntries([...endings].sort(([a], [b]) => a.localeCompare(b))));
judge(
  `${RUNS - wrong} of ${RUNS} runs with seed ${SEED} were true, with ${crashes} crashes`,
  wrong === 0,
);
for (const [name, allowed] of Object.entries(FLAT) as [keyof typeof FLAT, number][]) {
  const values = readings.slice(WARM_UP_ROUNDS).map((reading) => reading[name]);
  const [early, late] = [median(values.slice(0, 3)), median(values.slice(-3))];
  judge(`${name} goes from ${early} to ${late}`, late <= early * allowed);
}

if (wrong > 0) {
  console.log(`The reports are in ${shelf.folder}.`);
  process.exit();
}
await shelf.close();
rmSync(scratch, { recursive: true });
