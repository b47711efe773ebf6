import { defineConfig } from 'vitest/config';

const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  env: { PLAYPROOF_MODEL_THREADS: '1' },
};
/** Loading everything again for each file would cost more than many tests do. */
const sharingModules = { isolate: false, unstubEnvs: true };
/** `vi.mock` works only where a file has its modules to itself. */
const MOCKING_MODULES = [
  'core/evidence/recorder/run-recorder.test.ts',
  'main/electron/*.test.ts',
  'renderer/mirror/picking/picks.test.ts',
  'renderer/state/task-files.test.ts',
  'renderer/ui/shortcuts.test.ts',
];

export default defineConfig({
  test: {
    // Workers, the simulator and the CLI run from dist/, as they do for users.
    globalSetup: ['scripts/build-node.js'],
    // One more than two cores can keep busy, since many tests wait on a game in real time.
    maxWorkers: 3,
    // They run in the order of their names: the long journeys first, so that no core idles at the end.
    projects: [
      {
        test: {
          ...common,
          ...sharingModules,
          name: 'unit',
          include: ['{core,simulator,main,preload,renderer}/**/*.test.ts'],
          exclude: MOCKING_MODULES,
        },
      },
      {
        test: {
          ...common,
          name: 'mocking',
          include: MOCKING_MODULES,
        },
      },
      {
        test: {
          ...common,
          ...sharingModules,
          name: 'e2e',
          env: { ...common.env, PLAYPROOF_SIM_MAX_FPS: '15' },
          include: ['e2e/*.test.ts', 'e2e/agents/*.test.ts'],
        },
      },
      {
        test: {
          ...common,
          ...sharingModules,
          name: 'browser',
          include: ['e2e/workbench/**/*.test.ts'],
          globalSetup: ['scripts/build-renderer.js'],
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
