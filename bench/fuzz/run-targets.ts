import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mergeShards } from '../../core/engine/suite/merge-shards.ts';
import { ReportFold } from '../../core/evidence/fold-report.ts';
import { digestOf } from '../../core/evidence/history/run-digest.ts';
import { readRunLog } from '../../core/evidence/history/run-log.ts';
import { readStoredReport } from '../../core/evidence/history/stored-report.ts';
import { readNodeFrames } from '../../core/evidence/node-frames.ts';
import { renderReportPage } from '../../core/evidence/report/page.ts';
import { renderIndexPage } from '../../core/evidence/suite/index-page.ts';
import { readSuiteReport } from '../../core/evidence/suite/suite-folder.ts';
import { readDeviceLog } from '../../core/evidence/timeline/device-log.ts';
import { openTimeline } from '../../core/evidence/timeline/stored-timeline.ts';
import { foldTrace } from '../../core/evidence/trace-file.ts';
import { type RunEvent, TRACE_VERSION } from '../../core/model/run-event.ts';
import { TimelineFold } from '../../core/model/timeline/fold-timeline.ts';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { playOnPool } from '../../testing/scripted-suite.ts';
import { see, tap, taskOf } from '../../testing/task-parts.ts';
import { LOGS } from './device-samples.ts';
import { jsonLines, save, seedsOf, type Target } from './target.ts';

/** A run with a finding, a tap and a miss. */
async function eventsOfRun(): Promise<RunEvent[]> {
  const task = taskOf({
    商店: tap('Shop', { finding: 'It broke', next: ['End'] }),
    End: see('End', { timeout_ms: 500 }),
  });
  const { events } = await play(phoneShowing(rows('Shop')), task);
  const run = {
    schema_version: TRACE_VERSION,
    run_id: '1',
    task: 'shop',
    device: 'phone',
  } as const;
  return [{ t: 0, time: events[0]?.time ?? '', event: 'run_started', ...run }, ...events];
}

/** What a run stores, read and then shown as the commands do. Each has its own folder in `root`. */
export async function runTargets(root: string): Promise<Target[]> {
  const events = await eventsOfRun();
  const [reportFold, timelineFold] = [new ReportFold(), new TimelineFold()];
  for (const event of events) {
    reportFold.add(event);
    timelineFold.add(event);
  }
  const report = reportFold.report();
  const shard = await playOnPool({
    seconds: { a: 1, b: 2, c: 3 },
    devices: ['phone'],
    shard: { index: 1, count: 2 },
  });

  const stored = (
    name: string,
    seed: string | object,
    read: (folder: string, file: string) => Promise<boolean>,
  ): Target => {
    const folder = join(root, name.replace(/\W/g, '-'));
    const file = join(folder, name);
    mkdirSync(dirname(file), { recursive: true });
    return {
      name,
      seeds: seedsOf(seed),
      read(input) {
        return read(folder, save(file, input));
      },
    };
  };

  return [
    stored('trace.jsonl', jsonLines(events), async (folder) => {
      await renderReportPage(await foldTrace(folder), folder, 'en');
      const { gaps } = await openTimeline(folder);
      return gaps.every(({ code }) => code !== 'trace-damaged');
    }),
    stored('report.json', report, async (folder, file) => {
      const opened = await readStoredReport(file);
      digestOf(opened, ['day', 'phone', 'run']);
      await renderReportPage(opened, folder, 'zh');
      return (await openTimeline(folder)).timeline.moments.length > 0;
    }),
    stored(
      'timeline.json',
      timelineFold.timeline(),
      async (folder) => (await openTimeline(folder)).timeline.moments.length > 0,
    ),
    stored(
      'frames/index.jsonl',
      jsonLines([
        { schema_version: 1, task: 'shop', params: { who: 'Zoë' } },
        { node: '商店', t: 5, anchor: 'ab', file: 'frames/001.jpg', dump: 'frames/001.xml' },
        { node: 'End', t: 9, anchor: 'cd', file: 'frames/002.png' },
      ]),
      async (folder) => Boolean((await readNodeFrames(folder, 'shop'))?.frames.length),
    ),
    stored(
      'logcat.log',
      `# version 1\n${LOGS.join('').replace(/^(?=\d)/gm, '1.500 ')}`,
      async (folder) => (await readDeviceLog(folder, 1000)).length > 0,
    ),
    stored(
      'runs.jsonl',
      jsonLines(
        ['a', 'b'].map((run) => ({
          schema_version: 1,
          ...digestOf(report, ['day', 'phone', run]),
        })),
      ),
      async (_, file) => (await readRunLog(file)).length === 2,
    ),
    stored('suite.json', { ...shard, schema_version: 1, suite_id: '1' }, async (folder) => {
      const opened = await readSuiteReport(folder);
      if (!opened?.shard) return false;
      const { outcome } = mergeShards([{ ...opened, shard: opened.shard }]);
      return renderIndexPage({ ...opened, ...outcome }, folder, 'en') !== '';
    }),
  ];
}
