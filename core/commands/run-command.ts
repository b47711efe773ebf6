import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { renderJunit } from '../evidence/report/junit.ts';
import { nonEmpty } from '../model/fields.ts';
import { type RunResult, runResultSchema } from '../model/run-result.ts';
import { didYouMean } from '../model/suggest.ts';
import { anchorsOf } from '../model/task/anchors.ts';
import type { Task } from '../model/task/task.ts';
import { failOnSchema } from '../model/verdict.ts';
import { invalidFile } from '../project/json-file.ts';
import type { TaskStore } from '../project/task-store.ts';
import { type Call, defineCommand } from './command.ts';
import { deviceId } from './device-argument.ts';
import { prepareJunit, writeJunit } from './runs/junit-file.ts';
import { permitTasks } from './runs/permit-tasks.ts';
import { planOfTask } from './runs/plan-task.ts';
import { playTask } from './runs/play-task.ts';
import { holdDevice, loadModels, loadPlugins, reportWarnings } from './runs/prepare-run.ts';
import { Runs } from './runs/runs.ts';

const inputSchema = z.strictObject({
  /** A name or a path. */
  task: nonEmpty,
  device_id: deviceId,
  params: z.record(z.string(), z.string()).default({}),
  start_after: nonEmpty.optional(),
  /** A folder for the zip of a run with findings, in place of `findings.export_dir`. */
  export_to: nonEmpty.optional(),
  /** A JUnit file to write, and the least severity that fails its test case. */
  junit: nonEmpty.optional(),
  fail_on: failOnSchema,
});
export type RunInput = z.infer<typeof inputSchema>;

export const runTaskCommand = defineCommand({
  summary: 'Play a task on a device, and report what it found.',
  effect: 'input',
  input: inputSchema,
  output: runResultSchema,
  plan: async (input, call) => planOfTask(await loadTask(input, call)),
  run: async (input, call) => runLoaded(await loadTask(input, call), input, call),
});

export async function runLoaded(task: Task, input: RunInput, call: Call): Promise<RunResult> {
  if (input.junit) prepareJunit(input.junit);
  const models = loadModels(
    anchorsOf(task).map(({ recognition }) => recognition),
    call,
  );
  const play = { task, models, startAfter: input.start_after, exportTo: input.export_to };
  const subject = { name: task.name, device: input.device_id };
  const result = await call.workspace
    .service(Runs)
    .track(subject, call, (tracked) =>
      holdDevice(input.device_id, task.name, tracked, (open) => playTask(play, open, tracked)),
    );
  if (input.junit) await writeJunit(input.junit, renderJunit(result, input.fail_on), call);
  return result;
}

export async function loadTask(
  input: RunInput,
  call: Call,
  tasks: TaskStore = call.workspace.tasks,
): Promise<Task> {
  const { task, problems } = await tasks.load(tasks.find(input.task), input.params);
  if (!task) throw invalidFile(problems);
  await permitTasks([task], call);
  await loadPlugins(call);

  const after = input.start_after;
  if (after !== undefined && !task.nodes.has(after)) {
    const remedy = didYouMean(after, task.nodes.keys()) || ' Name a node of the task.';
    throw new PlayproofError('bad-argument', `Unknown start_after node '${after}'.${remedy}`);
  }

  reportWarnings(problems, call);
  return task;
}
