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
  await build({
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
  });
}

/** Bundles each process and worker into dist/. */
export default function buildAll() {
  return bundle(entries);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
