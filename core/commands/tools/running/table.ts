import { z } from 'zod';
import { abortable } from '../../../base/waiting.ts';
import { Runs } from '../../runs/runs.ts';
import type { TrackedRun } from '../../runs/tracked-run.ts';
import { aName, nothing, succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { runSuite, runTask, startTask } from './starting.ts';

const aRun = z.strictObject({ run_id: aName });

const stateSchema = succeeded.extend({
  run_id: z.string(),
  status: z.enum(['running', 'done', 'agent_required', 'error', 'stopped']),
});

const statusSchema = stateSchema.extend({
  current_node: z.string().nullable(),
  steps: z.int(),
  elapsed_s: z.number(),
  kind: z.literal('suite').optional(),
  case: z.string().nullable().optional(),
  case_index: z.int().nullable().optional(),
  cases_total: z.int().optional(),
  cases_done: z.int().optional(),
  recent_events: z.array(z.object({ time: z.string(), event: z.string() })).optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
});

export const RUNNING_TOOLS = {
  run_task: runTask,
  start_task: startTask,
  run_suite: runSuite,

  get_run_status: defineTool({
    summary: 'Tell how far a background run is, or give its result.',
    effect: 'read',
    input: aRun.extend({
      wait_s: z.number().min(0).max(55).default(0).describe('Wait this long for its end first'),
    }),
    output: statusSchema,
    async run({ run_id, wait_s }, { workspace, signal }) {
      const run = workspace.service(Runs).get(run_id);
      if (wait_s > 0) {
        const patience = AbortSignal.timeout(Math.round(wait_s * 1000));
        const waited = abortable(run.ended, patience).catch(() => {});
        await abortable(waited, signal);
      }
      return statusOf(run);
    },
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

function statusOf(run: TrackedRun): z.infer<typeof statusSchema> {
  const { cases } = run.subject;
  return {
    ok: true,
    run_id: run.id,
    status: run.state,
    current_node: run.node,
    steps: run.steps,
    elapsed_s: Math.round(run.elapsedMs / 100) / 10,
    ...(cases && {
      kind: 'suite',
      case: run.currentCase?.name ?? null,
      case_index: run.currentCase?.index ?? null,
      cases_total: cases.length,
      cases_done: run.casesDone,
    }),
    ...(run.state === 'running'
      ? { recent_events: run.recent }
      : { result: run.result, error: run.error }),
  };
}
