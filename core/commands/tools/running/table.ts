import { z } from 'zod';
import { abortable } from '../../../base/waiting.ts';
import { Runs } from '../../runs/runs.ts';
import { aName, nothing } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { debugRun, getTimelineTool, matchNodesTool } from './debugging.ts';
import { runSuite, runTask, startTask } from './starting.ts';
import { stateSchema, statusSchema, statusWithin } from './status.ts';

const aRun = z.strictObject({ run_id: aName });

export const RUNNING_TOOLS = {
  run_task: runTask,
  start_task: startTask,
  run_suite: runSuite,
  debug_run: debugRun,
  match_nodes: matchNodesTool,
  get_timeline: getTimelineTool,

  get_run_status: defineTool({
    summary: 'Tell how far a background run is, or give its result.',
    effect: 'read',
    input: aRun.extend({
      wait_s: z
        .number()
        .min(0)
        .max(55)
        .default(0)
        .describe('Wait this long for its end or a pause first'),
    }),
    output: statusSchema,
    run: async ({ run_id, wait_s }, { workspace, signal }) =>
      statusWithin(workspace.service(Runs).get(run_id), wait_s, signal),
  }),

  stop_run: defineTool({
    summary: 'Stop a run, and wait for its report.',
    effect: 'input',
    input: aRun,
    output: stateSchema,
    async run({ run_id }, { workspace, signal }) {
      const run = workspace.service(Runs).get(run_id);
      run.stopper.abort();
      await abortable(run.ended, signal);
      return { ok: true as const, run_id, status: run.state };
    },
  }),

  clear_replay_cache: defineTool({
    summary: 'Forget where anchors were last seen, as after a redesign of the game.',
    effect: 'write',
    input: nothing,
    output: z.object({ cleared: z.int(), note: z.string().optional() }),
    async run(_, { workspace: { replayCache, project } }) {
      const isOff = !project.config.replay_cache.enabled;
      const note = isOff ? 'replay_cache.enabled is false, so runs do not use it.' : undefined;
      return { cleared: await replayCache.clear(), note };
    },
  }),
};
