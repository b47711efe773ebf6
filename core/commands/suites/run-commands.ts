import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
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
import { deviceIds } from '../device-argument.ts';
import { History } from '../history/history.ts';
import { runTaskCommand } from '../run-command.ts';
import { prepareJunit, writeJunit } from '../runs/junit-file.ts';
import { permitTasks } from '../runs/permit-tasks.ts';
import { planOfSuite } from '../runs/plan-task.ts';
import { loadModels, loadPlugins, reportWarnings } from '../runs/prepare-run.ts';
import { Runs } from '../runs/runs.ts';
import type { Subject } from '../runs/tracked-run.ts';
import { BackgroundSuite, type SuiteStatus } from './background-suite.ts';
import { holdDevices } from './hold-devices.ts';
import { playSuite } from './play-suite.ts';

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

/** All that can be found out before the device is touched. */
export async function checkedSuite(
  input: Pick<SuiteInput, 'suite' | 'params' | 'junit'>,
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

export function modelsOf({ cases, landing }: Suite, call: Call): Promise<string[]> {
  const tasks = new Set(cases.map(({ task }) => task));
  const sought = [...tasks].flatMap(anchorsOf).map(({ recognition }) => recognition);
  return loadModels(sought.concat(landing ?? []), call);
}

export function usualLengthsOf({ cases }: Suite, call: Call): Promise<Map<string, number>> {
  const names = cases.map(({ task }) => task.name);
  return usualLengths(names, call.workspace.service(History).index, call.signal);
}

function subjectOf(suite: Suite, input: SuiteInput): Omit<Subject, 'by'> & { cases: string[] } {
  const { devices = [input.device_id], each = false } = input;
  const about = { name: suite.name, cases: suite.cases.map(({ name }) => name) };
  if (devices.length === 1) return { ...about, device: devices[0] };
  return { ...about, device: undefined, pool: { size: devices.length, each } };
}
