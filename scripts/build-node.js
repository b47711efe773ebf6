import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

const entries = {
  cli: 'main/cli/main.ts',
  simulator: 'simulator/main.ts',
  'decoder-worker': 'core/vision/frames/decoder-worker.ts',
  'template-worker': 'core/vision/template/template-worker.ts',
  'ocr-worker': 'core/vision/ocr/ocr-worker.ts',
};

/** Packages stay in node_modules. */
export async function bundle(entryPoints) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    sourcemap: true,
    logLevel: 'warning',
    write: false,
  });
  const isChunk = ({ path }) => /[\\/]chunks[\\/]/.test(path);
  outputFiles.toSorted((a, b) => isChunk(b) - isChunk(a)).forEach(replaceFile);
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
export default function buildNode() {
  return bundle(entries);
}
