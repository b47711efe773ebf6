import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // Workers, the simulator and the CLI run from dist/, as they do for users.
    globalSetup: ['scripts/build-node.js'],
    // One more than two cores can keep busy, since many tests wait on a game in real time.
    maxWorkers: 3,
    projects: [
      {
        test: {
          ...timeouts,
          name: 'node',
          include: [
            '{core,main,preload,renderer,simulator}/**/*.test.ts',
            'e2e/*.test.ts',
            'e2e/agents/*.test.ts',
          ],
        },
      },
      {
        test: {
          ...timeouts,
          name: 'workbench',
          include: ['e2e/workbench/**/*.test.ts'],
          globalSetup: ['scripts/build-renderer.js'],
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
