import { accessSync, constants } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { systemClock } from '../base/clock.ts';
import { messageOf, PlayproofError } from '../base/errors.ts';
import { makeFolder, statOf, writeAtomically, writeError } from '../base/files.ts';
import { Journal } from '../engine/journal.ts';
import { phoneOf } from '../engine/phone.ts';
import { runTask } from '../engine/run-task.ts';
import { renderJunit } from '../evidence/report/junit.ts';
import { createRunFolder } from '../evidence/run-folder.ts';
import { RunRecorder } from '../evidence/run-recorder.ts';
import { nonEmpty } from '../model/fields.ts';
import { TRACE_VERSION } from '../model/run-event.ts';
import { type RunResult, runResultSchema } from '../model/run-result.ts';
import { didYouMean } from '../model/suggest.ts';
import { anchorsOf } from '../model/task/anchors.ts';
import { leavesOf } from '../model/task/recognition.ts';
import type { Task } from '../model/task/task.ts';
import { failOnSchema } from '../model/verdict.ts';
import { invalidFile } from '../project/json-file.ts';
import { Vision } from '../vision/recognizer.ts';
import { type Call, defineCommand } from './command.ts';
import type { OpenDevice } from './device-access.ts';
import { deviceId, withDevice } from './device-argument.ts';

const inputSchema = z.strictObject({
  /** A name or a path. */
  task: nonEmpty,
  device_id: deviceId,
  params: z.record(z.string(), z.string()).default({}),
  start_after: nonEmpty.optional(),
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
    if (input.junit) prepareJunit(resolve(input.junit));

    // The models load while the device is being reached. The run awaits them, and any failure.
    const leaves = anchorsOf(task).flatMap(({ recognition }) => leavesOf(recognition));
    const models = call.workspace.workers.prepare(leaves, call.signal);
    models.catch(() => {});

    // Once the run has begun, the device's notices reach the caller through its trace.
    const quiet = { ...call, report: () => {} };
    const request = {
      device: input.device_id,
      holder: `a run of "${task.name}"`,
      needsStream: true,
    };
    const result = await withDevice(quiet, request, (open) =>
      play(task, open, models, input, call),
    );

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

/** Found out now, or CI would go green without its results. */
function prepareJunit(file: string): void {
  makeFolder(dirname(file));
  try {
    accessSync(statOf(file) ? file : dirname(file), constants.W_OK);
  } catch (cause) {
    throw writeError(file, cause);
  }
}

async function play(
  task: Task,
  { device, frames }: OpenDevice,
  models: Promise<void>,
  input: RunInput,
  { workspace, signal, report }: Call,
): Promise<RunResult> {
  const { config } = workspace.project;
  const clock = systemClock;
  const folder = createRunFolder(workspace.findingsFolder, device.serial, clock.date());
  const recorder = new RunRecorder(folder.path, {
    keepFrames: config.findings.enabled,
    onEvent: (event) => report({ kind: 'run-event', event }),
  });
  const journal = new Journal(clock, recorder.record);
  journal.emit({
    event: 'run_started',
    schema_version: TRACE_VERSION,
    run_id: folder.runId,
    task: task.name,
    device: device.serial,
    budgets: task.budgets,
  });

  const { fallbackNotice } = device.stream;
  if (fallbackNotice) journal.notice(fallbackNotice.code, fallbackNotice.message);
  const stopListening = device.link.notices.add(({ code, message }) =>
    journal.notice(code, message),
  );
  await runTask({
    task,
    config,
    phone: phoneOf(device, frames, config.findings.enabled && config.findings.logcat),
    recognizer: new Vision(workspace.workers, workspace.templates.lookup),
    clock,
    journal,
    signal,
    startAfter: input.start_after,
    prepare: () => models,
  });
  stopListening();
  return recorder.seal();
}
