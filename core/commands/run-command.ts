import { resolve } from 'node:path';
import { z } from 'zod';
import { messageOf, PlayproofError } from '../base/errors.ts';
import { writeAtomically } from '../base/files.ts';
import { abortable } from '../base/waiting.ts';
import { renderJunit } from '../evidence/report/junit.ts';
import { nonEmpty } from '../model/fields.ts';
import { runResultSchema } from '../model/run-result.ts';
import { didYouMean } from '../model/suggest.ts';
import { anchorsOf } from '../model/task/anchors.ts';
import { leavesOf } from '../model/task/recognition.ts';
import type { Task } from '../model/task/task.ts';
import { failOnSchema } from '../model/verdict.ts';
import { invalidFile } from '../project/json-file.ts';
import { type Call, defineCommand } from './command.ts';
import { deviceId, withDevice } from './device-argument.ts';
import { prepareJunit } from './runs/junit-file.ts';
import { playTask } from './runs/play-task.ts';
import { Housekeeping } from './upkeep/housekeeping.ts';
import { runHolder } from './holders.ts';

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
  async run(input, call) {
    const task = await loadTask(input, call);
    if (input.junit) prepareJunit(input.junit);

    // The models load while the device is being reached. The run awaits them, and any failure.
    const leaves = anchorsOf(task).flatMap(({ recognition }) => leavesOf(recognition));
    const models = call.workspace.workers.prepare(leaves, call.workspace.assets, call.signal);
    models.catch(() => {});

    // Once the run has begun, the device's notices reach the caller through its trace.
    const quiet = { ...call, report: () => {} };
    const request = {
      device: input.device_id,
      holder: runHolder(task.name),
      needsStream: true,
    };
    const tidied = call.workspace
      .service(Housekeeping)
      .begin((notice) => call.report({ kind: 'notice', notice }));
    const play = { task, models, startAfter: input.start_after, exportTo: input.export_to };
    const result = await withDevice(quiet, request, (open) => playTask(play, open, call));
    await abortable(tidied, call.signal).catch(() => {});

    if (input.junit) {
      await writeAtomically(resolve(input.junit), renderJunit(result, input.fail_on)).catch(
        (error: unknown) => {
          call.report({
            kind: 'notice',
            notice: { code: 'junit-lost', message: messageOf(error) },
          });
        },
      );
    }
    return result;
  },
});

async function loadTask(input: RunInput, { workspace, report }: Call): Promise<Task> {
  const { tasks, project } = workspace;
  const { task, problems } = await tasks.load(tasks.find(input.task), input.params);
  if (!task) throw invalidFile(problems);
  const { problems: broken } = await workspace.assets.plugins.load();
  if (broken.length > 0) throw invalidFile(broken);

  const after = input.start_after;
  if (after !== undefined && !task.nodes.has(after)) {
    const remedy = didYouMean(after, task.nodes.keys()) || ' Name a node of the task.';
    throw new PlayproofError('bad-argument', `Unknown start_after node '${after}'.${remedy}`);
  }

  for (const problem of [...project.configProblems, ...problems]) {
    if (problem.severity === 'warning') report({ kind: 'warning', problem });
  }
  return task;
}
