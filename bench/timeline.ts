import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { localIsoTime } from '../core/base/clock.ts';
import { parseLogLine } from '../core/device/logcat/log-line.ts';
import { ReportFold } from '../core/evidence/fold-report.ts';
import { RunFiles } from '../core/evidence/recorder/run-files.ts';
import { DEVICE_LOG_FILE, DeviceLogWriter } from '../core/evidence/timeline/device-log.ts';
import { TIMELINE_FILE } from '../core/evidence/timeline/stored-timeline.ts';
import { readTrace, TRACE_FILE } from '../core/evidence/trace-file.ts';
import { writeReports } from '../core/evidence/write-reports.ts';
import type { RunEvent } from '../core/model/run-event.ts';
import { TimelineFold } from '../core/model/timeline/fold-timeline.ts';
import { measureRun } from '../testing/measured-run.ts';
import { withServedPage } from '../testing/served-page.ts';
import { judge, median } from './support/figures.ts';

// Opens a run of a minute and one of an hour in Chromium. Both repeat one real run of the demo
// task, with its finding, its video and its thumbnails, under a busy phone's log.

const MINUTE_MS = 60_000;
const LOG_LINES_A_SECOND = 50;
const ROUNDS = 9;
const TARGET_RATIO = 3;

/** For the page. Playwright's own waits poll too seldom to time anything by. */
const UNTIL_SHOWN = `new Promise(function look(done) {
  const has = (selector) => document.querySelector(selector);
  const isShown = has('.timeline .run-row') && has('.run-log [aria-current=true]');
  requestAnimationFrame(() => (isShown ? done() : look(done)));
})`;

/** The real run's events, over and over, until `lengthMs` have passed. */
function* repeated(events: RunEvent[], lengthMs: number): Generator<RunEvent> {
  const [start, ...rest] = events;
  const end = rest.find(({ event }) => event === 'run_finished');
  if (!start || !end) throw new Error('The run left no whole trace.');
  const count = (name: RunEvent['event']): number =>
    events.filter(({ event }) => event === name).length;
  const shifted = (time: string, ms: number): string =>
    localIsoTime(new Date(Date.parse(time) + ms));
  const laps = Math.ceil(lengthMs / end.t);

  yield start;
  for (let lap = 0; lap < laps; lap++) {
    const ms = lap * end.t;
    for (const original of rest) {
      const event = { ...original, t: original.t + ms, time: shifted(original.time, ms) };
      const seq = (own: number): number => own + lap * count('finding');
      if (event.event === 'finding') {
        const { finding } = event;
        yield {
          ...event,
          finding: { ...finding, seq: seq(finding.seq), time: shifted(finding.time, ms) },
        };
      } else if (event.event === 'evidence') {
        yield { ...event, seq: seq(event.seq) };
      } else if (event.event === 'thumbnail') {
        const step = event.step + lap * count('node_recognized');
        yield { ...event, step, file: `steps/${lap}_${basename(event.file)}` };
      } else if (event.event !== 'run_finished' || lap === laps - 1) {
        yield event;
      }
    }
  }
}

/** Writes the longer run beside the real one, and describes it. */
async function lengthen(
  source: string,
  events: RunEvent[],
  lengthMs: number,
  runId: string,
): Promise<string> {
  const folder = join(dirname(source), runId);
  mkdirSync(folder);
  cpSync(source, folder, { recursive: true });
  rmSync(join(folder, DEVICE_LOG_FILE));
  const [report, timeline] = [new ReportFold(), new TimelineFold()];
  const trace: string[] = [];
  for (const each of repeated(events, lengthMs)) {
    const event = each.event === 'run_started' ? { ...each, run_id: runId, device: runId } : each;
    report.add(event);
    timeline.add(event);
    trace.push(`${JSON.stringify(event)}\n`);
    if (event.event === 'thumbnail')
      copyFileSync(join(source, event.file.replace(/\d+_/, '')), join(folder, event.file));
  }

  const files = new RunFiles(folder, ({ message }) => console.error(message));
  const log = new DeviceLogWriter(files, []);
  const lines = readFileSync(join(source, DEVICE_LOG_FILE), 'utf8').split('\n');
  const entries = lines.flatMap((line) => parseLogLine(line.replace(/^\S+ /, '')) ?? []);
  const logged = (lengthMs / 1000) * LOG_LINES_A_SECOND;
  for (let line = 0; line < logged; line++) {
    const entry = entries[line % entries.length];
    if (entry) log.add(entry, (line * 1000) / LOG_LINES_A_SECOND);
  }
  log.flush();
  writeFileSync(join(folder, TRACE_FILE), trace.join(''));
  writeFileSync(join(folder, TIMELINE_FILE), JSON.stringify(timeline.timeline()));
  await writeReports(files, report.report(), 'en');
  const { steps, findings } = report.report();
  return `${steps.length} steps, ${findings.length} findings, ${logged} log lines`;
}

/** From the click on the run until its moments, its log and its report all show. */
async function timeOpening(page: Page, runId: string): Promise<{ timeline: number; all: number }> {
  await page.getByRole('button', { name: runId }).hover();
  const startedAt = performance.now();
  await page.mouse.down();
  await page.mouse.up();
  await page.evaluate(UNTIL_SHOWN);
  const timeline = performance.now() - startedAt;
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await frame?.waitForURL(/report\.html/);
  const all = performance.now() - startedAt;
  await page.getByRole('button', { name: 'Close this past run' }).click();
  await page.getByRole('tab', { name: 'Canvas' }).click();
  return { timeline, all };
}

await withServedPage({}, async ({ page, url, project }) => {
  const { result } = await measureRun([
    'smoke',
    '--project',
    project,
    '--device',
    'sim:bugs=unknown-popup',
  ]);
  const source = result.report.run_dir;
  const events: RunEvent[] = [];
  await readTrace(source, (event) => events.push(event));
  const [minute, hour] = ['000001_aaaaaa', '000060_bbbbbb'];
  console.log(`A minute: ${await lengthen(source, events, MINUTE_MS, minute)}`);
  console.log(`An hour: ${await lengthen(source, events, 60 * MINUTE_MS, hour)}`);

  await page.goto(url);
  await page.getByRole('tab', { name: 'Runs' }).click();
  const rounds: Awaited<ReturnType<typeof timeOpening>>[][] = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await timeOpening(page, minute), await timeOpening(page, hour)]);

  const parts = { timeline: 'The timeline and its log', all: 'With the report' } as const;
  for (const part of ['timeline', 'all'] as const) {
    const [short = NaN, long = NaN] = [0, 1].map((run) =>
      median(rounds.map((round) => round[run]?.[part] ?? NaN)),
    );
    const figures = `${short.toFixed(0)} ms for a minute, ${long.toFixed(0)} ms for an hour`;
    judge(
      `${parts[part]}: ${figures}, ${(long / short).toFixed(2)}× (target ${TARGET_RATIO}×)`,
      long / short <= TARGET_RATIO,
    );
  }
});
