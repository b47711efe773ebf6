import { z } from 'zod';
import { systemClock } from '../../../base/clock.ts';
import { Pulse } from '../../../base/waiting.ts';
import { pauseSchema } from '../../../model/run-event.ts';
import type { TrackedRun } from '../../runs/tracked-run.ts';
import { succeeded } from '../arguments.ts';

export const stateSchema = succeeded.extend({
  run_id: z.string(),
  status: z.enum(['running', 'done', 'agent_required', 'error', 'stopped']),
});

export const statusSchema = stateSchema.extend({
  current_node: z.string().nullable(),
  steps: z.int(),
  elapsed_s: z.number(),
  /** Present while a task that is `running` stands still. */
  paused: pauseSchema.optional(),
  kind: z.literal('suite').optional(),
  case: z.string().nullable().optional(),
  case_index: z.int().nullable().optional(),
  cases_total: z.int().optional(),
  cases_done: z.int().optional(),
  recent_events: z.array(z.object({ time: z.string(), event: z.string() })).optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
});

/** Once the run has ended or paused, or else after `seconds`. */
export async function statusWithin(
  run: TrackedRun,
  seconds: number,
  signal: AbortSignal,
): Promise<z.infer<typeof statusSchema>> {
  const news = new Pulse(systemClock);
  const stopListening = run.progress.add(() => news.fire());
  void run.ended.then(() => news.fire());
  const isAtRest = (): boolean => run.state !== 'running' || run.pause !== undefined;
  await news.until(isAtRest, systemClock.now() + seconds * 1000, signal).finally(stopListening);
  return statusOf(run);
}

function statusOf(run: TrackedRun): z.infer<typeof statusSchema> {
  const { cases } = run.subject;
  return {
    ok: true,
    run_id: run.id,
    status: run.state,
    current_node: run.node,
    steps: run.steps,
    elapsed_s: Math.round(run.elapsedMs / 100) / 10,
    paused: run.pause,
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
