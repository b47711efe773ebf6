import { randomBytes } from 'node:crypto';
import { dirname, join, resolve } from 'node:path';
import { systemClock } from '../../base/clock.ts';
import { isInside } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { type Lab, runInLab } from '../../engine/suite/run-in-lab.ts';
import { logRun } from '../../evidence/history/run-log.ts';
import { readStoredReport } from '../../evidence/history/stored-report.ts';
import type { Suite } from '../../model/suite/suite.ts';
import { type SuiteResult, withPaths } from '../../model/suite/suite-result.ts';
import { portablePath } from '../../project/file-names.ts';
import { type Call, noticesTo } from '../command.ts';
import { openSuiteRecorder } from '../suites/play-suite.ts';
import { usualLengthsOf } from '../suites/prepare-suite.ts';
import { Broker } from './broker.ts';
import { Dispatcher } from './dispatcher.ts';
import type { DraftBatch } from './protocol.ts';
import { discard, ship } from './shipment.ts';
import { checkShipped } from './shipped-suite.ts';
import type { LabSuiteInput } from './table.ts';

/** Hands a suite's cases to a lab's workers, and gathers one report. The output folder is the shared one. */
export async function playInLab(
  suite: Suite,
  input: LabSuiteInput,
  call: Call,
): Promise<SuiteResult> {
  const broker = await Broker.connect(input.lab, noticesTo(call), call.signal);
  const id = randomBytes(6).toString('hex');
  const folder = join(call.workspace.outFolder, 'lab', 'projects', id);
  try {
    const draft = await draftBatch(id, folder, input, call);
    await checkShipped(draft, call);
    return await gather(suite, draft, broker, input, call);
  } finally {
    await Promise.all([broker.close(), discard(folder)]);
  }
}

async function draftBatch(
  id: string,
  folder: string,
  input: LabSuiteInput,
  { workspace }: Call,
): Promise<DraftBatch> {
  const share = workspace.outFolder;
  const findings = sharedPath(share, workspace.findingsFolder);
  const exportTo = input.export_to ?? workspace.exportFolder;
  const exports = exportTo && sharedPath(share, resolve(exportTo));
  const shipment = await ship(workspace.project, workspace.suites.find(input.suite), folder);
  return {
    id,
    share,
    project: sharedPath(share, shipment.project),
    templates: sharedPath(share, shipment.templates),
    suite: sharedPath(share, shipment.suite),
    params: input.params,
    findings,
    exports,
  };
}

async function gather(
  suite: Suite,
  draft: DraftBatch,
  broker: Broker,
  input: LabSuiteInput,
  call: Call,
): Promise<SuiteResult> {
  const { signal, report } = call;
  const usualLength = await usualLengthsOf(suite, call);
  const recorder = await openSuiteRecorder(suite, 'lab', call);
  const dispatcher = new Dispatcher({
    broker,
    batch: { ...draft, suiteFolder: sharedPath(draft.share, recorder.path) },
    waitMs: input.wait_s * 1000,
    tell: noticesTo(call),
    signal,
  });
  try {
    const outcome = await runInLab({
      suite,
      shard: input.shard,
      usualLength,
      lab: adopting(dispatcher, draft.share),
      clock: systemClock,
      signal,
      emit: (event) => report({ kind: 'suite-event', event }),
      keep: (soFar) => recorder.write(soFar),
    });
    return await recorder.write({ ...outcome, device_id: outcome.device_id || 'lab' });
  } finally {
    recorder.close();
    await dispatcher.close();
  }
}

/** Makes the workers' runs this host's own: their paths, and their lines in its history. */
function adopting(lab: Lab, share: string): Lab {
  const log = async (file: string): Promise<void> =>
    logRun(share, await readStoredReport(file), dirname(file));
  return {
    withdraw: () => lab.withdraw(),
    async play(order, onStart) {
      const answer = await lab.play(order, onStart);
      if (typeof answer === 'string') return answer;
      const attempt = withPaths(answer, (path) => join(share, path));
      // History also reads the reports themselves, for as long as they are kept.
      if (attempt.report_path) await log(attempt.report_path).catch(() => {});
      return attempt;
    },
  };
}

function sharedPath(share: string, path: string): string {
  if (isInside(share, path)) return portablePath(share, path);
  const message = `The workers cannot reach ${path}. Give the shared folder as --out, and export only to a folder inside it.`;
  throw new PlayproofError('bad-argument', message);
}
