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

/** Bundles each process and worker into dist/. Packages stay in node_modules. */
export default async function buildAll() {
  await build({
    absWorkingDir: root,
    entryPoints: entries,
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

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
