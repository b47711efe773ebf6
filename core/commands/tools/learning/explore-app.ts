import { z } from 'zod';
import { shortestWaySchema } from '../../../model/finding.ts';
import { harmSchema } from '../../../model/memory.ts';
import { endingSchema } from '../../../model/run-result.ts';
import { screenMapSchema } from '../../../model/screen-map.ts';
import {
  type Exploration,
  exploreInput,
  planExploration,
  runExploration,
} from '../../explore/explore-command.ts';
import { defineTool } from '../tool.ts';

const MOST_SECONDS = 1800;
/** For the last move, its task and the report. */
const OVERTIME_MS = 180_000;

const input = exploreInput
  .pick({
    device_id: true,
    package: true,
    max_actions: true,
    seed: true,
    spend: true,
    until_crash: true,
  })
  .extend({
    max_seconds: z.int().min(1).max(MOST_SECONDS).default(180),
    save_tasks: z.boolean().default(true).describe("Save each crash's task in the project."),
  });

const output = z.object({
  ok: z.boolean(),
  run_id: z.string(),
  status: endingSchema.shape.status,
  error: z.string().optional(),
  ended: screenMapSchema.shape.ended,
  steps: z.int(),
  screens: z.array(z.string()),
  refused: z.array(z.object({ screen: z.string(), label: z.string(), harm: harmSchema })),
  findings: z.array(
    z.object({
      type: z.string(),
      message: z.string(),
      steps: z.array(z.string()).optional(),
      /** Its name in the project, or else its path. */
      task: z.string().optional(),
    }),
  ),
  report: z.string().nullable(),
});

export const exploreApp = defineTool({
  summary:
    'Restart an app and try every safe control, with no model. Maps its screens, and gives each crash a task that reproduces it. It takes minutes.',
  effect: 'input',
  limitMs: MOST_SECONDS * 1000 + OVERTIME_MS,
  input,
  output,
  plan: (given, call) => planExploration(exploreInput.parse(given), call),
  run: async (given, call) => digestOf(await runExploration(exploreInput.parse(given), call)),
});

/** The whole result has every step, and would fill an agent's context. */
function digestOf(result: Exploration): z.infer<typeof output> {
  const { ok, run_id, status, error, map, saved_tasks } = result;
  const screens = map?.screens.map(({ name }) => name) ?? [];
  return {
    ok,
    run_id,
    status,
    ...(error !== null && { error }),
    ended: map?.ended,
    steps: result.steps.length,
    screens,
    refused: (map?.refused ?? []).map(({ screen, label, harm }) => ({
      screen: screens[screen - 1] ?? '',
      label,
      harm,
    })),
    findings: result.findings.map(({ seq, type, message, extra, evidence }) => ({
      type,
      message,
      steps: shortestWaySchema.safeParse(extra).data?.shortest_way,
      task: saved_tasks.find(({ finding }) => finding === seq)?.task ?? evidence.task,
    })),
    report: result.report.report_html_path,
  };
}
