import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tinyClip } from '../../../testing/tiny-clip.ts';
import { eventsOfRun, scratchOutputs } from '../../../testing/traced-run.ts';
import { unstoppable } from '../../base/waiting.ts';
import { configSchema } from '../../model/config.ts';
import { stillFrame } from '../../vision/frame.ts';
import { foldTrace } from '../trace-file.ts';
import { recoverRuns } from '../unfinished-runs.ts';
import { RunFiles } from './run-files.ts';
import { RunRecorder } from './run-recorder.ts';

// No portable way fills a real disk, so the two calls that write refuse as they would on one.
const disk = vi.hoisted(() => ({
  isFull: false,
  guard:
    (write) =>
    (...args) => {
      if (disk.isFull) throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
      return write(...args);
    },
}));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, appendFileSync: disk.guard(fs.appendFileSync) };
});
vi.mock('write-file-atomic', async (original) => ({
  default: disk.guard((await original()).default),
}));

const FRAME = stillFrame({ format: 'rgba', width: 8, height: 8, data: new Uint8Array(256) });
const COMPLETED = { status: 'completed', error: null, handoff: null };
const LOG_LINE = { pid: 1, level: 'E', tag: 'Game', message: 'as hunter22', line: 'as hunter22' };

async function openRecorder({ hasVideo = false, outputs = scratchOutputs(), secrets } = {}) {
  const config = configSchema.parse({ findings: { video_after_s: 0 } });
  const flight = {
    settings: config.findings,
    footage: hasVideo ? { cut: (from, to) => [tinyClip(from, to)] } : null,
    log: { since: () => [LOG_LINE] },
    witness: { uiDump: async () => ({ value: '<node text="hunter22"/>' }) },
  };
  const told = [];
  const onEvent = (event) => event.event === 'notice' && told.push(event.message);
  const options = { config, outputs, serial: 'phone', flight, secrets, onEvent };
  const recorder = await RunRecorder.open(options);
  const record = (events) => events.forEach((event) => recorder.record(event, FRAME));
  const seal = (ending = COMPLETED) => recorder.seal(ending, unstoppable());
  const day = join(outputs.findingsFolder, readdirSync(outputs.findingsFolder)[0]);
  return { record, seal, told, outputs, folder: join(day, 'phone', recorder.runId) };
}

const read = (...path) => readFileSync(join(...path), 'utf8');

describe('RunRecorder', () => {
  it.each(['../../up', '__proto__', 'a\nb\u2028<i>"', '𠮷'.repeat(200)])(
    'writes the report that its trace folds to, where a node and a popup are called %j',
    async (name) => {
      const { record, seal, told, folder } = await openRecorder();
      const [start, ...events] = await eventsOfRun(name);
      const { hit } = events.find(({ event }) => event === 'node_recognized');
      const popup = {
        t: 0,
        time: start.time,
        event: 'popup_dismissed',
        name,
        ok: true,
        hit,
        does: '',
      };
      record([start, popup, ...events]);
      const { findings } = await seal();

      expect(told).toEqual([]);
      expect(JSON.parse(read(folder, 'report.json'))).toEqual(await foldTrace(folder));
      expect(findings).toMatchObject([
        { node: name, evidence: { screenshot: join(folder, '01_anomaly_node.png') } },
      ]);
      const [dismissal] = JSON.parse(read(findings[0].evidence.timeline)).events;
      expect(readdirSync(folder)).toContain(dismissal.evidence);
    },
  );

  it('films the first three of one bug, and keeps the frame and log of each', async () => {
    const { record, seal } = await openRecorder({ hasVideo: true });
    record([...(await eventsOfRun('A', 5)).slice(0, -1), ...(await anotherBug(6))]);
    const { findings } = await seal();
    const filmed = findings.filter(({ evidence }) => evidence.video).map(({ seq }) => seq);
    expect(filmed).toEqual([1, 2, 3, 6]);
    expect(Object.keys(findings[4].evidence).sort()).toEqual(['logcat', 'screenshot', 'timeline']);
    expect(findings[4].evidence_notes.video).toMatch(/finding 1\b/);
  });

  it('promises no video of a repeat where there is none', async () => {
    const { record, seal } = await openRecorder();
    record(await eventsOfRun('A', 4));
    const { findings } = await seal();
    expect(findings[0].evidence.history).toHaveLength(1);
    expect(findings[3].evidence_notes.video).not.toMatch(/has the video/);
  });

  it("stars secrets out of the game's log and the UI dump", async () => {
    const { record, seal, folder } = await openRecorder({ secrets: ['hunter22'] });
    record(await eventsOfRun());
    const [{ log_excerpt, evidence }] = (await seal()).findings;
    expect(log_excerpt).toEqual(['as ***']);
    expect(read(evidence.logcat) + read(evidence.ui_dump)).toBe('as ***\n<node text="***"/>');
    expect(read(folder, 'trace.jsonl')).not.toContain('hunter22');
  });

  it("gives its caller a hand-off's instruction as the task has it", async () => {
    const { record, seal } = await openRecorder();
    record(await eventsOfRun());
    const handoff = { node: 'A', instruction: 'Log in with hunter22' };
    expect(await seal({ status: 'agent_required', error: null, handoff })).toMatchObject({
      handoff,
    });
  });
});

async function anotherBug(seq) {
  const events = await eventsOfRun('B');
  const found = events.find(({ event }) => event === 'finding');
  return [{ ...found, finding: { ...found.finding, seq, message: 'Another' } }, events.at(-1)];
}

describe('trouble with the disk', () => {
  it('refuses to begin where no folder can be made', async () => {
    const outputs = scratchOutputs();
    writeFileSync(outputs.findingsFolder, '');
    await expect(openRecorder({ outputs })).rejects.toThrow(/^Cannot write .*path is a file/);
  });

  it('still reports where the trace cannot be written', async () => {
    const { record, seal, told, folder } = await openRecorder();
    mkdirSync(join(folder, 'trace.jsonl'));
    record(await eventsOfRun());
    await seal();
    expect(told).toEqual([expect.stringMatching(/trace\.jsonl: it is a folder/)]);
    expect(JSON.parse(read(folder, 'report.json')).findings).toHaveLength(1);
  });

  it('still writes the page where one piece of evidence cannot be written', async () => {
    const { record, seal, told, folder } = await openRecorder();
    mkdirSync(join(folder, '01_anomaly_node_logcat.log'));
    record(await eventsOfRun());
    const { findings, report } = await seal();
    expect(told).toEqual([expect.stringMatching(/logcat\.log: it is a folder/)]);
    expect(findings[0].evidence_notes.logcat).toBe('It could not be written.');
    expect(read(report.report_html_path)).toContain('It broke');
  });

  it('is one message when it fills, and the next start reports and logs the run once', async () => {
    const { record, seal, told, outputs } = await openRecorder({ hasVideo: true });
    const events = await eventsOfRun('A', 2);
    record(events.slice(0, 4));
    disk.isFull = true;
    onTestFinished(() => void (disk.isFull = false));
    record(events.slice(4));
    const result = await seal();
    expect(result).toMatchObject({
      ok: true,
      report: { counts: { warning: 2 }, report_path: null },
    });
    expect(told).toEqual([expect.stringMatching(/^The disk is full/)]);

    disk.isFull = false;
    expect(await recoverRuns(outputs, 'en')).toHaveLength(1);
    expect(read(outputs.outFolder, 'runs.jsonl').trim().split('\n')).toHaveLength(1);
  });

  it('is one message however the system words it', async () => {
    const told = [];
    const files = new RunFiles('run', (notice) => told.push(notice));
    const coded = (code) => Object.assign(new Error(code), { code });
    const causes = [coded('ENOSPC'), coded('EDQUOT'), new Error('the disk is full')];
    for (const error of [...causes.map((cause) => new Error('No', { cause })), coded('ENOSPC')]) {
      await files.attempt(() => Promise.reject(error));
    }
    expect(told).toHaveLength(1);
  });
});
