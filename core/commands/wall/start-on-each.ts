import { z } from 'zod';
import { messageOf } from '../../base/errors.ts';
import { unstoppable } from '../../base/waiting.ts';
import type { Task } from '../../model/task/task.ts';
import { type Call, defineCommand } from '../command.ts';
import { deviceIds } from '../devices/device-argument.ts';
import { planOfTask } from '../runs/plan-task.ts';
import { loadTask, type RunInput, runLoaded, runTaskCommand } from '../runs/run-command.ts';

const inputSchema = runTaskCommand.input
  .pick({ task: true, params: true })
  .extend({ devices: deviceIds });

const refusalSchema = z.object({ device_id: z.string(), message: z.string() });
type Refusal = z.infer<typeof refusalSchema>;

export const startOnEach = defineCommand({
  summary: 'Start a task on each of several devices, in the background of a workbench.',
  effect: 'input',
  input: inputSchema,
  output: z.object({ refusals: z.array(refusalSchema) }),
  plan: async (given, call) => planOfTask(await loadTask(runInputOf(given), call)),
  async run(given, call) {
    const input = runInputOf(given);
    const task = await loadTask(input, call);
    const starts = [...new Set(given.devices)].map((device) => start(task, input, device, call));
    return { refusals: (await Promise.all(starts)).flatMap((refusal) => refusal ?? []) };
  },
});

function runInputOf({ task, params }: z.infer<typeof inputSchema>): RunInput {
  return runTaskCommand.input.parse({ task, params });
}

/** Resolves once the run has its device, or cannot have it. The run outlives the call. */
function start(
  task: Task,
  input: RunInput,
  device_id: string,
  { workspace, caller }: Call,
): Promise<Refusal | null> {
  return new Promise((resolve) => {
    const onRun = (): void => resolve(null);
    const own = { workspace, caller, signal: unstoppable(), report: () => {}, onRun };
    runLoaded(task, { ...input, device_id }, own).then(onRun, (error: unknown) =>
      resolve({ device_id, message: messageOf(error) }),
    );
  });
}
