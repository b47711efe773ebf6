import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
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
  'template-worker': 'core/vision/template/template-worker.ts',
  'ocr-worker': 'core/vision/ocr/ocr-worker.ts',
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
  await Promise.all([bundle(entries), bundlePreload()]);
}
