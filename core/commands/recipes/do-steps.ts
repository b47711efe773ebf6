import { z } from 'zod';
import { runResultSchema } from '../../model/run-result.ts';
import { RECIPE_EXTENSION } from '../../model/task/parse-task.ts';
import { invalidFile } from '../../project/json-file.ts';
import { defineCommand } from '../command.ts';
import { deviceId, withDevice } from '../device-argument.ts';
import { runHolder } from '../holders.ts';
import { playTask } from '../runs/play-task.ts';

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

    // The device's notices reach the caller through the run's trace.
    const quiet = { ...call, report: () => {} };
    const request = { device: device_id, holder: runHolder(NAME), needsStream: true };
    return withDevice(quiet, request, (open) =>
      playTask({ task, models: Promise.resolve([]) }, open, call),
    );
  },
});
