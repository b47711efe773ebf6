import { defineConfig } from 'vitest/config';

const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  env: { PLAYPROOF_MODEL_THREADS: '1' },
};
/** `vi.mock` works only where a file has its modules to itself. */
const MOCKING_MODULES = ['core/evidence/recorder/run-recorder.test.ts'];

export default defineConfig({
  test: {
    // Workers, the simulator and the CLI run from dist/, as they do for users.
    globalSetup: ['scripts/build-node.js'],
    // One more than two cores can keep busy, since many tests wait on a game in real time.
    maxWorkers: 3,
    projects: [
      {
        test: {
          ...common,
          name: 'core',
          include: ['{core,simulator}/**/*.test.ts'],
          exclude: MOCKING_MODULES,
          // Loading everything again for each file would cost more than the tests do.
          isolate: false,
          unstubEnvs: true,
        },
      },
      {
        test: {
          ...common,
          name: 'node',
          include: [
            ...MOCKING_MODULES,
            '{main,preload,renderer}/**/*.test.ts',
            'e2e/*.test.ts',
            'e2e/agents/*.test.ts',
          ],
        },
      },
      {
        test: {
          ...common,
          name: 'workbench',
          include: ['e2e/workbench/**/*.test.ts'],
          globalSetup: ['scripts/build-renderer.js'],
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
