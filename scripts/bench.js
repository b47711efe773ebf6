// Runs the benchmarks in bench/, one after another: all of them, or those named as arguments.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { bundle } from './build-node.js';

const available = readdirSync('bench')
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;

for (const name of chosen) {
  if (!available.includes(name)) {
    console.error(`There is no benchmark "${name}". There are: ${available.join(', ')}.`);
    process.exit(2);
  }
  console.log(`\n${name}`);
  await bundle({ [`bench/${name}`]: `bench/${name}.ts` }, 'bench/chunks');
  const { status } = spawnSync(process.execPath, [`dist/bench/${name}.js`], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
