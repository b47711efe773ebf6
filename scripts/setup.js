// Installs the packages where they are missing or out of date, then builds. It needs only Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const OLDEST_NODE = [20, 19];
const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(inRoot(path), 'utf8'));

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if ((major - OLDEST_NODE[0] || minor - OLDEST_NODE[1]) >= 0) return;
  console.error(`Playproof needs Node ${OLDEST_NODE.join('.')} or later, not ${process.version}.`);
  process.exit(1);
}

/** npm notes what it has installed in a lock file of its own. Other systems' binaries are optional. */
function isInstalled() {
  if (!existsSync(inRoot('node_modules/.package-lock.json'))) return false;
  const installed = readJson('node_modules/.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, wanted]) =>
      path === '' || wanted.optional || installed[path]?.version === wanted.version,
  );
}

function install() {
  console.error('Installing packages. This happens once, and takes about a minute.');
  // The only install scripts among them download CUDA and FFmpeg programs, which go unused.
  const { status } = spawnSync('npm ci --ignore-scripts --include=dev --no-audit', {
    cwd: inRoot('.'),
    shell: true,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

checkNode();
if (!isInstalled()) install();
await import('./build.js');
