import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { systemClock } from '../base/clock.ts';
import { Journal } from '../engine/journal.ts';
import { runReportSchema } from '../model/run-result.ts';
import { stillFrame } from '../vision/frame.ts';
import { ReportFold } from './fold-report.ts';
import { markup } from './report/markup.ts';
import { createRunFolder, safeName } from './run-folder.ts';
import { RunRecorder } from './run-recorder.ts';

const frame = stillFrame({ format: 'rgba', width: 2, height: 2, data: new Uint8Array(16) });
const hit = { channel: 'ocr', center: [1, 1], text: 'OK', score: 1 };

function recordRun(folder) {
  const recorder = new RunRecorder(folder, { keepFrames: true, onEvent: () => {} });
  const journal = new Journal(systemClock, recorder.record);
  journal.emit({
    event: 'run_started',
    schema_version: 1,
    run_id: 'id',
    task: 't',
    device: '127.0.0.1:5555',
  });
  for (const node of ['shop / buy', '商店:购买?']) {
    journal.emit({ event: 'node_recognized', node, label: '1', hit, arrival: 'direct' });
    journal.finding({ type: 'anomaly_node', severity: 'warning', node, message: 'Odd' }, frame);
  }
  journal.emit({ event: 'popup_dismissed', name: '../礼物', ok: true, hit }, frame);
  journal.emit({ event: 'run_finished', status: 'completed', error: null, handoff: null });
  return recorder.seal();
}

describe('a run folder', () => {
  it('holds each frame, the trace and both reports, whatever the names', async () => {
    const folder = scratchFolder();
    const result = await recordRun(folder);
    expect(readdirSync(folder).sort()).toEqual([
      '01_anomaly_node.png',
      '02_anomaly_node.png',
      'popup_01_.._礼物.png',
      'report.html',
      'report.json',
      'trace.jsonl',
    ]);
    expect(result.findings[1]).toMatchObject({
      node: '商店:购买?',
      evidence: { screenshot: join(folder, '02_anomaly_node.png') },
    });
  });

  it('has a report.json that is its trace folded, with relative paths', async () => {
    const folder = scratchFolder();
    await recordRun(folder);
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const fold = new ReportFold();
    for (const line of read('trace.jsonl').trim().split('\n')) fold.add(JSON.parse(line));

    const report = runReportSchema.parse(JSON.parse(read('report.json')));
    expect(report).toEqual(fold.report());
    expect(report).toMatchObject({
      schema_version: 1,
      device: '127.0.0.1:5555',
      counts: { warning: 2 },
    });
    expect(report.findings[0].evidence).toEqual({ screenshot: '01_anomaly_node.png' });
    expect(read('report.json') + read('report.html')).not.toContain(folder);
  });

  it('that cannot be written changes nothing in the result, and says so', async () => {
    const folder = scratchFolder();
    rmSync(folder, { recursive: true });
    writeFileSync(folder, 'now a file');
    const result = await recordRun(folder);
    expect(result).toMatchObject({
      ok: true,
      report: { report_path: null, counts: { warning: 2 } },
    });
    expect(result.notices[0]).toMatchObject({ code: 'evidence-lost' });
  });

  it('is named by local date, device and time', () => {
    const root = scratchFolder();
    const { path } = createRunFolder(root, '127.0.0.1:5555', new Date(2026, 2, 4, 5, 6, 7));
    expect(relative(root, path)).toMatch(/^20260304.127\.0\.0\.1_5555.050607_[\da-f]{6}$/);
  });
});

describe('safeName', () => {
  it.each([
    ['..', '._'],
    ['', '_'],
    ['NUL', '_NUL'],
    ['a b/c', 'a_b_c'],
  ])('makes %j into %j', (text, name) => {
    expect(safeName(text)).toBe(name);
  });

  it('gives a legal name for any text', () => {
    const isLegal = (name) =>
      /^[^\\/:*?"<>|\p{Cc}]+(?<![. ])$/u.test(name) && Buffer.byteLength(name) < 250;
    const names = fc.string({ unit: 'binary', maxLength: 300 }).map(safeName);
    expect(fc.sample(names, { seed: 1, numRuns: 300 }).filter((name) => !isLegal(name))).toEqual(
      [],
    );
  });
});

describe('markup', () => {
  it('escapes values, but not markup inside markup', () => {
    const inner = markup`<b>${'<i a="1">&\u0000'}</b>`;
    expect(markup`<p>${[inner, null, 0]}</p>`.text).toBe(
      '<p><b>&lt;i a=&quot;1&quot;&gt;&amp;\ufffd</b>0</p>',
    );
  });
});
