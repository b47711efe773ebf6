import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Workers, the simulator and the CLI run from dist/, as they do for users.
    globalSetup: ['scripts/build.js'],
    include: ['{core,main,simulator,e2e}/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
