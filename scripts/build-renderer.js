import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { filesIn } from './files-in.js';
import { noteBuild } from './old-builds.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const output = join(root, 'dist', 'renderer');
const stampFile = join(output, '.sources');
const lockFile = join(root, 'dist', '.renderer-lock');

const SOURCES = [
  'renderer',
  'core/model',
  'core/base/limits.ts',
  'vite.config.ts',
  'package-lock.json',
];

/** Builds the page into dist/renderer, unless it is up to date. Builds that overlap take turns. */
export default async function buildRenderer() {
  if (readIfPresent(stampFile) === hashSources()) return;
  await lock();
  const staging = fs.mkdtempSync(join(root, 'dist', '.renderer-'));
  // Vite takes the mode from here, and a test runner has set it to its own.
  const environment = process.env.NODE_ENV;
  process.env.NODE_ENV = 'production';
  try {
    const hash = hashSources();
    if (readIfPresent(stampFile) === hash) return;
    const { build } = await import('vite');
    const configFile = join(root, 'vite.config.ts');
    await build({ configFile, build: { outDir: staging, emptyOutDir: true } });
    publish(staging);
    fs.writeFileSync(stampFile, hash);
  } finally {
    if (environment === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = environment;
    fs.rmSync(staging, { recursive: true, force: true });
    fs.rmSync(lockFile, { force: true });
  }
}

function readIfPresent(file) {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

function hashSources() {
  const hash = createHash('sha256');
  for (const file of SOURCES.flatMap((source) => filesIn(join(root, source)))) {
    if (!file.endsWith('.test.ts')) hash.update(relative(root, file)).update(fs.readFileSync(file));
  }
  return hash.digest('hex');
}

/** The page goes last, so that it never names an asset that has yet to arrive. */
function publish(staging) {
  const page = join(staging, 'index.html');
  const files = [...filesIn(staging).filter((each) => each !== page), page];
  const targetOf = (file) => join(output, relative(staging, file));
  for (const file of files) {
    fs.mkdirSync(dirname(targetOf(file)), { recursive: true });
    fs.renameSync(file, targetOf(file));
  }
  noteBuild(output, files.map(targetOf));
}

async function lock() {
  fs.mkdirSync(dirname(lockFile), { recursive: true });
  for (;;) {
    try {
      return fs.writeFileSync(lockFile, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    await sleep(200);
    if (!isRunning(Number(readIfPresent(lockFile)))) fs.rmSync(lockFile, { force: true });
  }
}

function isRunning(pid) {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
