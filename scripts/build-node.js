import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

const entries = {
  cli: 'main/cli/main.ts',
  electron: 'main/electron/main.ts',
  simulator: 'simulator/main.ts',
  'checker-worker': 'core/project/checker-worker.ts',
  'clip-worker': 'core/evidence/recorder/clip-worker.ts',
  'decoder-worker': 'core/vision/frames/decoder-worker.ts',
  'pixel-worker': 'core/vision/pixel-worker.ts',
  'model-worker': 'core/vision/model-worker.ts',
  'sqlite-worker': 'core/device/app-data/sqlite-worker.ts',
};

/** Packages stay in node_modules. */
const common = {
  absWorkingDir: root,
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  write: false,
};

export async function bundle(entryPoints) {
  const { outputFiles } = await build({
    ...common,
    entryPoints,
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    format: 'esm',
    sourcemap: true,
    // Any process or worker may find itself running in Electron.
    inject: ['main/electron/portable-sharp.ts'],
  });
  const isChunk = ({ path }) => /[\\/]chunks[\\/]/.test(path);
  outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a)).forEach(replaceFile);
}

/** A sandboxed preload must be one CommonJS file. */
async function bundlePreload() {
  const files = { entryPoints: ['preload/preload.ts'], outfile: 'dist/preload.cjs' };
  const { outputFiles } = await build({ ...common, ...files, format: 'cjs' });
  outputFiles.forEach(replaceFile);
}

/** The compiler takes seconds to load, so it runs only when its sources have changed. */
async function compileKernels() {
  const folder = join(root, 'core/vision/kernels/assembly');
  const hash = createHash('sha256');
  for (const name of readdirSync(folder)) hash.update(readFileSync(join(folder, name)));
  const stamp = { path: join(root, 'dist/kernels.sha256'), contents: hash.digest() };
  if (existsSync(stamp.path) && readFileSync(stamp.path).equals(stamp.contents)) return;

  const { main } = await import('assemblyscript/asc');
  const flags = '-O3 --enable simd --runtime stub --noAssert --outFile kernels.wasm'.split(' ');
  const { error } = await main(['index.ts', '--baseDir', folder, ...flags], {
    stderr: process.stderr,
    writeFile: (name, contents) => replaceFile({ path: join(root, 'dist', name), contents }),
  });
  if (error) throw error;
  replaceFile(stamp);
}

/** A process that starts during a build must not read half a file, so chunks also go first. */
function replaceFile({ path, contents }) {
  if (existsSync(path) && readFileSync(path).equals(contents)) return;
  const temporary = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}

/** Bundles each process and worker into dist/. */
export default async function buildNode() {
  await Promise.all([bundle(entries), bundlePreload(), compileKernels()]);
}
