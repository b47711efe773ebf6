import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// Before any schema is made, or zod tries eval, which the page's policy refuses with an error.
const output = { banner: 'globalThis.__zod_globalConfig ??= { jitless: true };' };

// scripts/build-renderer.js runs this, and chooses where the result goes.
export default defineConfig({
  root: fileURLToPath(new URL('renderer', import.meta.url)),
  plugins: [react()],
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    rolldownOptions: {
      output,
      onwarn(warning, warn) {
        // Libraries carry directives for React's compiler and servers, and we use neither.
        if (warning.code !== 'MODULE_LEVEL_DIRECTIVE') warn(warning);
      },
    },
    // The terms of all that is bundled into the page.
    license: { fileName: 'licences.md' },
    target: 'es2023',
    reportCompressedSize: false,
    // The JSON editor is large, comes from this machine, and loads only when it is shown.
    chunkSizeWarningLimit: Infinity,
  },
});
