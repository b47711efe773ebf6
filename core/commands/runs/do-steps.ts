import { z } from 'zod';
import { runResultSchema } from '../../model/run-result.ts';
import { anchorsOf } from '../../model/task/anchors.ts';
import { RECIPE_EXTENSION } from '../../model/task/parse-task.ts';
import { invalidFile } from '../../project/json-file.ts';
import { defineCommand } from '../command.ts';
import { deviceId } from '../devices/device-argument.ts';
import { permitTasks } from './permit-tasks.ts';
import { playTask } from './play-task.ts';
import { holdDevice, loadModels, reportWarnings } from './prepare-run.ts';

const NAME = 'one-off';

export const doSteps = defineCommand({
  summary: 'Play lines of a recipe that is in no file, such as: tap "Shop".',
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, steps: z.array(z.string()).min(1) }),
  output: runResultSchema,
  async run({ device_id, steps }, call) {
    const { task, problems } = await call.workspace.tasks.loadText(
      NAME + RECIPE_EXTENSION,
      steps.join('\n'),
    );
    if (!task) throw invalidFile(problems.map((problem) => ({ ...problem, file: NAME })));
    await permitTasks([task], call);

    reportWarnings([], call);

    const models = loadModels(
      anchorsOf(task).map(({ recognition }) => recognition),
      call,
    );
    return holdDevice(device_id, NAME, call, (open) => playTask({ task, models }, open, call));
  },
});
