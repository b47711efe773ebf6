import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// scripts/build-renderer.js runs this, and chooses where the result goes.
export default defineConfig({
  root: fileURLToPath(new URL('renderer', import.meta.url)),
  plugins: [react()],
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    target: 'es2023',
    reportCompressedSize: false,
    // The JSON editor is large, comes from this machine, and loads only when it is shown.
    chunkSizeWarningLimit: Infinity,
  },
});
