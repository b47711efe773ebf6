import { existsSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { playSuite } from '../../../testing/scripted-suite.ts';
import { unstoppable } from '../../base/waiting.ts';
import { applyRetention } from '../history/retention.ts';
import { describeParams, SuiteRecorder } from './suite-recorder.ts';

async function record(played, { locale = 'en', findingsFolder = scratchFolder() } = {}) {
  const outcome = { ...played, events: undefined, kept: undefined };
  const caseParams = [
    new Map(),
    new Map(Object.entries({ item: '<b>', pin: '12', url: '/hunter22' })),
  ];
  const options = {
    findingsFolder,
    serial: 'phone',
    locale,
    secrets: ['hunter22'],
    caseNotes: caseParams.map((params) => describeParams(params, ['hunter22'])),
    tell() {},
  };
  const recorder = await SuiteRecorder.open(options);
  const folder = dirname((await recorder.write(outcome)).report_path);
  outcome.cases[0].report_html_path = join(folder, '..', 'a #1', 'report.html');
  await recorder.write(outcome);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return { recorder, folder, page: read('index.html'), json: read('suite.json') };
}

it('links to reports relatively, keeps text as text, and names no secret or host path', async () => {
  const cases = ['<img src=x>', 'b', 'c'];
  const outcome = await playSuite(['crash', 'ok', 'agent', 'throw'], { cases });
  const { recorder, page, json } = await record(outcome);
  recorder.close();
  expect(page).toContain('<h1>Finished: 1 flaky with findings, 1 handed off, 1 flaky</h1>');
  expect(page).toContain('href="../a%20%231/report.html"');
  expect(page).toContain('<b>b <small>item=&lt;b&gt;, pin=***, url=/***</small>');
  expect(page).toContain('It &lt;crashed&gt;');
  expect(page).not.toMatch(/<img src=x|hunter22|\/home\/me/);
  expect(json).not.toContain('hunter22');
  expect(JSON.parse(json)).toMatchObject({ schema_version: 1, suite: 'nightly' });
});

it('speaks Chinese', async () => {
  const { recorder, page } = await record(await playSuite(['ok', 'lost']), { locale: 'zh' });
  recorder.close();
  expect(page).toContain('<h1>因设备问题结束：1 个因设备问题中断，1 个通过，1 个已跳过</h1>');
});

it('is deleted by retention, unless it is still going or has been renamed', async () => {
  const findingsFolder = scratchFolder();
  const make = async () => record(await playSuite([]), { findingsFolder });
  const [old, going, renamed] = [await make(), await make(), await make()];
  old.recorder.close();
  renamed.recorder.close();
  const kept = join(dirname(renamed.folder), '000000_abcdef_suite');
  renameSync(renamed.folder, kept);

  const later = new Date(Date.now() + 10 * 86_400_000);
  expect(await applyRetention(findingsFolder, 1, later, unstoppable())).toBe(1);
  going.recorder.close();
  expect([old.folder, going.folder, kept].map(existsSync)).toEqual([false, true, true]);
});
