import { z } from 'zod';
import { runResultSchema } from '../../model/run-result.ts';
import { anchorsOf } from '../../model/task/anchors.ts';
import { RECIPE_EXTENSION } from '../../model/task/parse-task.ts';
import type { Task } from '../../model/task/task.ts';
import { invalidFile } from '../../project/json-file.ts';
import { type Call, defineCommand } from '../command.ts';
import { deviceId } from '../devices/device-argument.ts';
import { permitTasks } from './permit-tasks.ts';
import { planOfTask } from './plan-task.ts';
import { playTask } from './play-task.ts';
import { holdDevice, loadModels, reportWarnings } from './prepare-run.ts';

const NAME = 'one-off';

export const doSteps = defineCommand({
  summary: 'Play lines of a recipe that is in no file, such as: tap "Shop".',
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, steps: z.array(z.string()).min(1) }),
  output: runResultSchema,
  plan: async ({ steps }, call) => planOfTask(await taskOf(steps, call)),
  async run({ device_id, steps }, call) {
    const task = await taskOf(steps, call);
    reportWarnings([], call);
    const models = loadModels(
      anchorsOf(task).map(({ recognition }) => recognition),
      call,
    );
    return holdDevice(device_id, NAME, call, (open) => playTask({ task, models }, open, call));
  },
});

async function taskOf(steps: string[], call: Call): Promise<Task> {
  const { tasks } = call.workspace;
  const { task, problems } = await tasks.loadText(NAME + RECIPE_EXTENSION, steps.join('\n'));
  if (!task) throw invalidFile(problems.map((problem) => ({ ...problem, file: NAME })));
  await permitTasks([task], call);
  return task;
}
