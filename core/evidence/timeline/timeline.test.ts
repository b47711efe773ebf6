import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchProject } from '../../../testing/authoring.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { see, tap, taskOf } from '../../../testing/task-parts.ts';
import { tinyClip } from '../../../testing/tiny-clip.ts';
import { eventsOfRun } from '../../../testing/traced-run.ts';
import { Listeners } from '../../base/listeners.ts';
import { unstoppable } from '../../base/waiting.ts';
import { parseLogLine } from '../../device/logcat/log-line.ts';
import { configSchema } from '../../model/config.ts';
import { clipAt, playheadAt, progressAt } from '../../model/timeline/playhead.ts';
import { stillFrame } from '../../vision/frame.ts';
import { RunFiles } from '../recorder/run-files.ts';
import { RunRecorder } from '../recorder/run-recorder.ts';
import { DeviceLogWriter, readDeviceLog } from './device-log.ts';

const FRAME = stillFrame({ format: 'rgba', width: 8, height: 8, data: new Uint8Array(256) });
const TASK = taskOf({ Shop: tap('错误', { next: ['End'] }), End: see('End') });
const logLine = (message) => parseLogLine(`01-02 03:04:05.678  42  42 I Game: ${message}`);

/** A run with two steps, a finding, its video and a log. */
async function recordedRun(findings = {}) {
  const project = await scratchProject({ 'task_definitions/shop.json': TASK });
  const { workspace } = project;
  const config = configSchema.parse({ findings: { video_after_s: 0, ...findings } });
  const flight = {
    settings: config.findings,
    logEntries: new Listeners(),
    footage: { cut: (from, to) => [tinyClip(from, to)] },
    witness: { uiDump: async () => ({ refusal: 'None.' }) },
  };
  const options = {
    config,
    outputs: workspace,
    serial: 'phone',
    flight,
    secrets: ['hunter22'],
    onEvent() {},
  };
  const recorder = await RunRecorder.open(options);
  const [started, ...events] = await eventsOfRun('Shop');
  const { task } = await workspace.tasks.check('shop');
  recorder.record({ ...started, time: events[0].time, task_version: task.version });
  flight.logEntries.emit(logLine('signed in with hunter22'));
  for (const event of events) recorder.record(event, FRAME);
  const { report } = await recorder.seal(events.at(-1), unstoppable());
  const open = () => project.call('run.timeline', { run: recorder.runId });
  const remove = (...names) =>
    names.forEach((name) => rmSync(join(report.run_dir, name), { recursive: true }));
  return { ...project, folder: report.run_dir, open, remove };
}

const codesOf = ({ gaps }) => gaps.map(({ code }) => code);
const kindsOf = ({ timeline }) => timeline.moments.map(({ kind, node }) => `${kind} ${node}`);

describe('a past run', () => {
  it('opens alike from its digest and from its trace', async () => {
    const run = await recordedRun();
    const opened = await run.open();
    expect(opened.gaps).toEqual([]);
    expect(kindsOf(opened)).toEqual(['step Shop', 'finding Shop', 'step End']);
    const { timeline } = opened;
    expect(clipAt(timeline, timeline.moments[1].t)?.file).toBe('video/01_anomaly_node.mp4');
    expect(progressAt(timeline, playheadAt(timeline, 1000).index).current).toBe('Shop');
    expect(await readDeviceLog(run.folder, 0)).toMatchObject([{ message: 'signed in with ***' }]);

    writeFileSync(join(run.folder, 'timeline.json'), '{"schema_version": 1, "mom');
    expect(await run.open()).toEqual(opened);
  });

  it('says which of its files are gone, and names none of them', async () => {
    const run = await recordedRun();
    run.remove('video', 'steps/001.jpg', 'logcat.log', 'report.html');
    const opened = await run.open();
    expect(codesOf(opened)).toEqual(['pictures-gone', 'videos-gone', 'log-gone', 'report-gone']);
    expect(opened.gaps[0].message).toContain('1 of 3');
    expect(JSON.stringify(opened.timeline)).not.toMatch(/001\.jpg|mp4/);
  });

  it('opens from a damaged trace, then from its report alone, and then says that nothing is left', async () => {
    const run = await recordedRun();
    const whole = kindsOf(await run.open());
    run.remove('timeline.json');
    appendFileSync(join(run.folder, 'trace.jsonl'), '{"event": "fin');
    expect(codesOf(await run.open())).toEqual(['trace-damaged']);
    run.remove('trace.jsonl');
    expect(codesOf(await run.open())).toEqual(['trace-gone']);
    expect(kindsOf(await run.open()).sort()).toEqual(whole.sort());
    run.remove('report.json');
    await expect(run.open()).rejects.toThrow('timeline, trace and report are all gone');
  });

  it('says how its task has changed since', async () => {
    const run = await recordedRun();
    const file = join(run.root, 'task_definitions/shop.json');
    const gapsWith = async (text) => {
      writeFileSync(file, text);
      return (await run.open()).gaps.map(({ message }) => message);
    };
    expect(await gapsWith(`// A comment changes nothing\n${JSON.stringify(TASK)}`)).toEqual([]);
    expect(await gapsWith(JSON.stringify({ ...TASK, max_steps: 9 }))).toEqual([
      '"shop" has changed since this run.',
    ]);
    expect(await gapsWith(JSON.stringify(taskOf({ End: see('End') })))).toEqual([
      expect.stringContaining('no longer has: Shop'),
    ]);
    expect(await gapsWith('{')).toEqual([expect.stringContaining('now has errors')]);
    rmSync(file);
    expect(codesOf(await run.open())).toEqual(['task-gone']);
  });

  it("shows a step's thumbnail where its frame is gone, as in an export", async () => {
    const run = await recordedRun();
    const digest = join(run.folder, 'timeline.json');
    const both = '"picture":"frames/001.jpg","thumbnail":"steps/001.jpg"';
    writeFileSync(digest, readFileSync(digest, 'utf8').replace('"picture":"steps/001.jpg"', both));
    const opened = await run.open();
    expect([opened.timeline.moments[0].picture, codesOf(opened)]).toEqual([
      'steps/001.jpg',
      ['pictures-gone'],
    ]);
  });

  it('names no file outside its folder, whatever its digest says', async () => {
    const run = await recordedRun();
    const digest = join(run.folder, 'timeline.json');
    mkdirSync(join(run.folder, '../other'));
    writeFileSync(join(run.folder, '../other/a.jpg'), '');
    writeFileSync(digest, readFileSync(digest, 'utf8').replace('steps/001.jpg', '../other/a.jpg'));
    expect((await run.open()).timeline.moments[0].picture).toBeUndefined();
  });

  it('has video all along where the settings ask for that', async () => {
    const { timeline } = await (await recordedRun({ video_whole_run: true })).open();
    expect(timeline.clips).toContainEqual(
      expect.objectContaining({ file: 'video/run_001.mp4', from: 0 }),
    );
  });
});

it('finds the lines around any time in a long log, and reads only those', async () => {
  const folder = scratchFolder();
  const log = new DeviceLogWriter(new RunFiles(folder, () => {}), []);
  const COUNT = 20_000;
  for (let line = 0; line < COUNT; line++)
    log.add(logLine(`第${line}行 ${'长'.repeat(line % 97)}`), line * 10);
  log.flush();
  await fc.assert(
    fc.asyncProperty(fc.nat(COUNT - 1), async (line) => {
      const lines = await readDeviceLog(folder, line * 10 + 5);
      expect(lines.findLast(({ t }) => t <= line * 10 + 5).message).toMatch(`第${line}行`);
      expect(lines.length).toBeLessThan(1000);
      expect(lines.every(({ t }, index) => t === lines[0].t + 10 * index)).toBe(true);
    }),
    { seed: 8, numRuns: 40, examples: [[0], [COUNT - 1]] },
  );
});
