import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { untilAborted } from '../../base/waiting.ts';
import { usualLengths } from '../../evidence/history/usual-lengths.ts';
import { renderSuiteJunit } from '../../evidence/suite/suite-junit.ts';
import { nonEmpty } from '../../model/fields.ts';
import { checkParams } from '../../model/suite/check-suite.ts';
import {
  shardSchema,
  type SuiteResult,
  suiteResultSchema,
} from '../../model/suite/suite-result.ts';
import type { Suite } from '../../model/suite/suite.ts';
import { anchorsOf } from '../../model/task/anchors.ts';
import { invalidFile } from '../../project/json-file.ts';
import { declaredBy } from '../../project/load-suite.ts';
import type { SuiteStore } from '../../project/suite-store.ts';
import { type Call, defineCommand, defineWatch } from '../command.ts';
import { History } from '../history/history.ts';
import { runTaskCommand } from '../run-command.ts';
import { prepareJunit, writeJunit } from '../runs/junit-file.ts';
import { permitTasks } from '../runs/permit-tasks.ts';
import { planOfSuite } from '../runs/plan-task.ts';
import { loadModels, loadPlugins, reportWarnings } from '../runs/prepare-run.ts';
import { Runs } from '../runs/runs.ts';
import { BackgroundSuite, type SuiteStatus } from './background-suite.ts';
import { holdDevices } from './hold-devices.ts';
import { playSuite } from './play-suite.ts';

const inputSchema = runTaskCommand.input
  .pick({ device_id: true, params: true, export_to: true, junit: true, fail_on: true })
  .extend({
    /** A name or a path. */
    suite: nonEmpty,
    /** Several devices to share the cases, in place of `device_id`. */
    devices: z.array(nonEmpty.max(2000)).min(1).max(LIMITS.suiteDevices).optional(),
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
    const cases = suite.cases.map(({ name }) => name);
    const { number } = call.workspace
      .service(BackgroundSuite)
      .start({ name: input.suite, cases, device: input.device_id, by: 'workbench' }, (background) =>
        runChecked(suite, input, background),
      );
    return { number, cases };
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

/** All that can be found out before the device is touched. */
export async function checkedSuite(
  input: SuiteInput,
  call: Call,
  suites: SuiteStore = call.workspace.suites,
): Promise<Suite> {
  const { suite, problems, cases } = await suites.load(suites.find(input.suite), input.params);
  if (!suite) throw invalidFile(problems);
  const [stranger] = checkParams(Object.keys(input.params), declaredBy(cases), 'No case has a', []);
  if (stranger) throw new PlayproofError('bad-argument', stranger.message);
  await permitTasks(
    suite.cases.map(({ task }) => task),
    call,
  );
  await loadPlugins(call);
  if (input.junit) prepareJunit(input.junit);
  reportWarnings(problems, call);
  return suite;
}

export async function runChecked(
  suite: Suite,
  input: SuiteInput,
  call: Call,
): Promise<SuiteResult> {
  const tasks = new Set(suite.cases.map(({ task }) => task));
  const sought = [...tasks].flatMap(anchorsOf).map(({ recognition }) => recognition);
  const models = loadModels(sought.concat(suite.landing ?? []), call);
  const { devices = [input.device_id], each = false, shard } = input;
  const { index } = call.workspace.service(History);
  const names = [...tasks].map(({ name }) => name);
  const usualLength =
    devices.length > 1 ? await usualLengths(names, index, call.signal) : undefined;
  const play = { suite, models, each, shard, usualLength, exportTo: input.export_to };
  const wanted = { devices, name: suite.name, needsAll: each };
  const cases = suite.cases.map(({ name }) => name);
  const result = await call.workspace
    .service(Runs)
    .track({ name: suite.name, cases, device: input.device_id }, call, (tracked) =>
      holdDevices(wanted, tracked, (opened) => playSuite(play, opened, tracked)),
    );
  if (input.junit) await writeJunit(input.junit, renderSuiteJunit(result, input.fail_on), call);
  return result;
}
