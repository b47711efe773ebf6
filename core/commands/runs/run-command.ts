import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { Debugger } from '../../engine/debugger.ts';
import type { Start } from '../../engine/walk.ts';
import { renderJunit } from '../../evidence/report/junit.ts';
import { nonEmpty } from '../../model/fields.ts';
import { type RunResult, runResultSchema } from '../../model/run-result.ts';
import { anchorsOf } from '../../model/task/anchors.ts';
import type { Task } from '../../model/task/task.ts';
import { failOnSchema } from '../../model/verdict.ts';
import { invalidFile } from '../../project/json-file.ts';
import type { TaskStore } from '../../project/task-store.ts';
import { keepFromAudit } from '../audit/audit.ts';
import { type Call, defineCommand, isAgent, quietly } from '../command.ts';
import { filesOf } from '../confined-files.ts';
import { deviceId } from '../devices/device-argument.ts';
import { prepareJunit, writeJunit } from './junit-file.ts';
import { assertNodesExist } from './known-nodes.ts';
import { permitTasks } from './permit-tasks.ts';
import { planOfTask } from './plan-task.ts';
import { playTask } from './play-task.ts';
import { holdDevice, loadModels, loadPlugins, reportWarnings } from './prepare-run.ts';
import { Runs } from './runs.ts';

const inputSchema = z.strictObject({
  /** A name or a path. */
  task: nonEmpty,
  device_id: deviceId,
  params: z.record(z.string(), z.string()).default({}),
  /** Where to begin instead of the entry: after a node, at one, or with that one alone. */
  start_after: nonEmpty.optional(),
  start_at: nonEmpty.optional(),
  only: nonEmpty.optional(),
  /** The nodes to pause at, until `run.resume`. */
  breakpoints: z.array(nonEmpty).default([]),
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
  async plan(input, call) {
    if (input.junit) prepareJunit(input.junit, { isDryRun: true });
    return planOfTask(await loadTask(input, call));
  },
  run: async (input, call) => runLoaded(await loadTask(input, call), input, call),
});

export async function runLoaded(task: Task, input: RunInput, call: Call): Promise<RunResult> {
  if (input.junit) prepareJunit(input.junit);
  const models = loadModels(
    anchorsOf(task).map(({ recognition }) => recognition),
    call,
  );
  const debug = new Debugger(systemClock, input.breakpoints);
  const play = { task, models, start: startOf(input), debug, exportTo: input.export_to };
  const reload = async (resumer: Call): Promise<Task> => {
    const { tasks } = filesOf(isAgent(resumer) ? resumer : call);
    const edited = await loadPermitted(input, quietly(resumer), tasks);
    await permitTasks([edited], call);
    keepFromAudit(edited.secrets ?? []);
    return edited;
  };
  const subject = { name: task.name, device: input.device_id, session: { debug, task, reload } };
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
  const { start_after, start_at, only, breakpoints } = input;
  if ([start_after, start_at, only].filter((node) => node !== undefined).length > 1) {
    throw new PlayproofError('bad-argument', 'Give only one of start_after, start_at and only.');
  }
  const task = await loadPermitted(input, call, tasks);
  assertNodesExist('start_after', [start_after], task);
  assertNodesExist('start', [start_at, only], task);
  assertNodesExist('breakpoint', breakpoints, task);
  return task;
}

async function loadPermitted(input: RunInput, call: Call, tasks: TaskStore): Promise<Task> {
  const { task, problems } = await tasks.load(tasks.find(input.task), input.params);
  if (!task) throw invalidFile(problems);
  await permitTasks([task], call);
  await loadPlugins(call);
  reportWarnings(problems, call);
  return task;
}

function startOf({ start_after, start_at, only }: RunInput): Start | undefined {
  if (start_after !== undefined) return { node: start_after, mode: 'after' };
  if (start_at !== undefined) return { node: start_at, mode: 'at' };
  return only === undefined ? undefined : { node: only, mode: 'only' };
}
