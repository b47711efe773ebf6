import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { noteBuild } from './old-builds.js';
import vendor from './vendor.js';

const root = fileURLToPath(new URL('..', import.meta.url));

const entries = {
  cli: 'main/cli/main.ts',
  electron: 'main/electron/main.ts',
  library: 'main/library/index.ts',
  simulator: 'simulator/main.ts',
  'checker-worker': 'core/project/checker-worker.ts',
  'clip-worker': 'core/evidence/recorder/clip-worker.ts',
  'decoder-worker': 'core/vision/frames/decoder-worker.ts',
  'pixel-worker': 'core/vision/pixel-worker.ts',
  'model-worker': 'core/vision/model-worker.ts',
  'sqlite-worker': 'core/device/app-data/sqlite-worker.ts',
};

const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json')));
/** Packages stay in node_modules, but for the two that vendor.js tells of. */
const external = Object.keys({ ...dependencies, ...devDependencies }).filter(
  (name) => name !== 'node-av' && name !== 'onnxruntime-node',
);

const common = {
  absWorkingDir: root,
  bundle: true,
  external: [...external, '#onnxruntime'],
  alias: { 'onnxruntime-node': '#onnxruntime' },
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  write: false,
};

const isChunk = (path) => basename(dirname(path)) === 'chunks';

export async function bundle(entryPoints, chunksFolder) {
  const { outputFiles } = await build({
    ...common,
    entryPoints,
    outdir: 'dist',
    chunkNames: `${chunksFolder}/[name]-[hash]`,
    splitting: true,
    format: 'esm',
    sourcemap: true,
    // Any process or worker may find itself running in Electron.
    inject: ['main/electron/portable-sharp.ts'],
  });

  outputFiles.toSorted((a, b) => isChunk(b.path) - isChunk(a.path)).forEach(replaceFile);
  return outputFiles.map(({ path }) => path);
}

async function bundleProduct() {
  const files = await bundle(entries, 'chunks');
  noteBuild(join(root, 'dist', 'chunks'), files.filter(isChunk));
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
  vendor();
  await Promise.all([bundleProduct(), bundlePreload(), compileKernels()]);
}
