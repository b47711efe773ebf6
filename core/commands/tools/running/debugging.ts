import { z } from 'zod';
import { aDevice } from '../../devices/device-argument.ts';
import { getRunLog, getTimeline } from '../../history/timeline-commands.ts';
import { matchNodes } from '../../repair/match-command.ts';
import { pauseRun, resumeRun, setBreakpoints } from '../../runs/debug-commands.ts';
import { Runs } from '../../runs/runs.ts';
import { aName, succeeded } from '../arguments.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { statusSchema, statusWithin } from './status.ts';

const MOMENTS_AROUND = 30;
const LINES_AROUND = 25;

export const debugRun = defineTool({
  summary:
    'Pause a background task, do one step, or continue. Edits saved during a pause take effect. It answers at the next pause, or the end.',
  effect: 'input',
  input: z.strictObject({
    run_id: aName,
    action: z.enum(['pause', 'step', 'continue']),
    breakpoints: z.array(aName).max(1000).optional().describe('In place of those that it has'),
    wait_s: z.number().min(0).max(55).default(30),
  }),
  output: statusSchema,
  async run({ run_id, action, breakpoints, wait_s }, call) {
    if (breakpoints) await setBreakpoints.run({ run_id, nodes: breakpoints }, call);
    if (action === 'pause') await pauseRun.run({ run_id }, call);
    else await resumeRun.run({ run_id, step: action === 'step' }, call);
    return statusWithin(call.workspace.service(Runs).get(run_id), wait_s, call.signal);
  },
});

export const matchNodesTool = defineTool({
  summary: matchNodes.summary,
  effect: 'read',
  input: aDevice.extend({ task: aName, params: matchNodes.input.shape.params }),
  output: z.intersection(succeeded, matchNodes.output),
  async run(input, call) {
    return {
      ok: true as const,
      ...(await withSeat(call, input.device_id, () => matchNodes.run(input, call))),
    };
  },
});

export const getTimelineTool = defineTool({
  summary:
    "Give a run's steps, findings, vitals and device log around one time, by default its end.",
  effect: 'read',
  input: z.strictObject({ run: getTimeline.input.shape.run, at_s: z.number().min(0).optional() }),
  output: succeeded.extend({ ...getTimeline.output.shape, log: getRunLog.output.shape.lines }),
  async run({ run, at_s }, call) {
    const { timeline, gaps } = await getTimeline.run({ run }, call);
    const t = at_s === undefined ? timeline.duration_ms : at_s * 1000;
    const { lines } = await getRunLog.run({ run, t }, call);
    const moments = around(timeline.moments, t, MOMENTS_AROUND);
    const vitals = around(timeline.vitals, t, 2);
    return {
      ok: true as const,
      timeline: { ...timeline, moments, vitals },
      gaps,
      log: around(lines, t, LINES_AROUND),
    };
  },
});

function around<Item extends { t: number }>(items: Item[], t: number, each: number): Item[] {
  const after = items.findLastIndex((item) => item.t <= t) + 1;
  return items.slice(Math.max(0, after - each), after + each);
}
