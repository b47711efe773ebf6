import { z } from 'zod';
import { untilAborted } from '../../base/waiting.ts';
import { renderSuiteJunit } from '../../evidence/suite/suite-junit.ts';
import { nonEmpty } from '../../model/fields.ts';
import type { Suite } from '../../model/suite/suite.ts';
import {
  shardSchema,
  type SuiteResult,
  suiteResultSchema,
} from '../../model/suite/suite-result.ts';
import { type Call, defineCommand, defineWatch } from '../command.ts';
import { deviceIds } from '../devices/device-argument.ts';
import { writeJunit } from '../runs/junit-file.ts';
import { planOfSuite } from '../runs/plan-task.ts';
import { Runs } from '../runs/runs.ts';
import { runTaskCommand } from '../runs/run-command.ts';
import type { Subject } from '../runs/tracked-run.ts';
import { BackgroundSuite, type SuiteStatus } from './background-suite.ts';
import { holdDevices } from './hold-devices.ts';
import { playSuite } from './play-suite.ts';
import { checkedSuite, modelsOf, usualLengthsOf } from './prepare-suite.ts';

const inputSchema = runTaskCommand.input
  .pick({ device_id: true, params: true, export_to: true, junit: true, fail_on: true })
  .extend({
    /** A name or a path. */
    suite: nonEmpty,
    /** Several devices to share the cases, in place of `device_id`. */
    devices: deviceIds.optional(),
    /** Each of them plays every case. */
    each: z.boolean().optional(),
    shard: shardSchema
      .refine(({ index, count }) => index <= count, 'must have an index of at most its count.')
      .optional(),
  });
type SuiteInput = z.infer<typeof inputSchema>;

export const runSuiteCommand = defineCommand({
  summary:
    "Play a suite's cases on one device or several, after one cold start each, and report on each.",
  effect: 'input',
  input: inputSchema,
  output: suiteResultSchema,
  plan: async (input, call) => planOfSuite(await checkedSuite(input, call)),
  run: async (input, call) => runChecked(await checkedSuite(input, call), input, call),
});

export const startSuite = defineCommand({
  summary: 'Check a suite, and start it in the background of a workbench. run.stop stops it.',
  effect: 'input',
  input: inputSchema,
  output: z.object({ number: z.number(), cases: z.array(z.string()) }),
  plan: async (input, call) => planOfSuite(await checkedSuite(input, call)),
  async run(input, call) {
    const suite = await checkedSuite(input, call);
    const subject = { ...subjectOf(suite, input), name: input.suite, by: 'workbench' } as const;
    const { number } = call.workspace
      .service(BackgroundSuite)
      .start(subject, (background) => runChecked(suite, input, background));
    return { number, cases: subject.cases };
  },
});

export const watchSuite = defineWatch({
  summary: "Follow the background suite's cases. run.watch has the events of the current one.",
  input: z.strictObject({}),
  async watch(_, { workspace, signal }, send: (status: SuiteStatus | null) => void) {
    const background = workspace.service(BackgroundSuite);
    send(background.status);
    await untilAborted(signal).finally(background.updates.add(send));
  },
});

export async function runChecked(
  suite: Suite,
  input: SuiteInput,
  call: Call,
): Promise<SuiteResult> {
  const models = modelsOf(suite, call);
  const { devices = [input.device_id], each = false, shard } = input;
  const isPool = devices.length > 1;
  const usualLength = isPool ? await usualLengthsOf(suite, call) : undefined;
  const play = { suite, models, isPool, each, shard, usualLength, exportTo: input.export_to };
  const wanted = { devices, name: suite.name, needsAll: each };
  const result = await call.workspace
    .service(Runs)
    .track(subjectOf(suite, input), call, (tracked) =>
      holdDevices(wanted, tracked, (opened) => playSuite(play, opened, tracked)),
    );
  if (input.junit) await writeJunit(input.junit, renderSuiteJunit(result, input.fail_on), call);
  return result;
}

function subjectOf(suite: Suite, input: SuiteInput): Omit<Subject, 'by'> & { cases: string[] } {
  const { devices = [input.device_id], each = false } = input;
  const about = { name: suite.name, cases: suite.cases.map(({ name }) => name) };
  if (devices.length === 1) return { ...about, device: devices[0] };
  return { ...about, device: undefined, pool: { size: devices.length, each } };
}
