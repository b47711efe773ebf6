import { PlayproofError } from '../../base/errors.ts';
import { usualLengths } from '../../evidence/history/usual-lengths.ts';
import { checkParams } from '../../model/suite/check-suite.ts';
import type { Suite } from '../../model/suite/suite.ts';
import { anchorsOf } from '../../model/task/anchors.ts';
import { invalidFile } from '../../project/json-file.ts';
import { declaredBy } from '../../project/load-suite.ts';
import type { SuiteStore } from '../../project/suite-store.ts';
import type { Call } from '../command.ts';
import { History } from '../history/history.ts';
import { prepareJunit } from '../runs/junit-file.ts';
import { permitTasks } from '../runs/permit-tasks.ts';
import { loadModels, loadPlugins, reportWarnings } from '../runs/prepare-run.ts';

// What comes before the first case, here and in a lab alike.

/** All that can be found out before the device is touched. */
export async function checkedSuite(
  input: { suite: string; params: Record<string, string>; junit?: string },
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
  if (input.junit) prepareJunit(input.junit, call.workspace);
  reportWarnings(problems, call);
  return suite;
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
