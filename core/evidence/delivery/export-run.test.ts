import { readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { reportOf } from '../../../testing/run-report.ts';
import { canLinkFiles, scratchFolder } from '../../../testing/scratch.ts';
import { exportRun } from './export-run.ts';

const namesIn = (zip) => Object.keys(unzipSync(readFileSync(zip)));

it('holds the files at its root, with media stored and no link followed', async () => {
  const video = Buffer.alloc(300_000, 'frames');
  const log = 'I Unity: 商店\n'.repeat(20_000);
  const folder = scratchFolder({ 'video/01.mp4': video, '礼物.log': log, empty: '' });
  utimesSync(join(folder, 'empty'), 0, 0);
  const outside = scratchFolder({ 'private.txt': 'private' });
  symlinkSync(outside, join(folder, 'folder-link'), 'junction');
  if (canLinkFiles) symlinkSync(join(outside, 'private.txt'), join(folder, 'file-link'));

  const zip = await exportRun(folder, reportOf(), join(scratchFolder(), 'new', 'place'));
  expect(basename(zip)).toBe('20260304_050607_shop_127.0.0.1_5555_completed.zip');
  const methods = {};
  const files = unzipSync(readFileSync(zip), {
    filter: ({ name, compression }) => (methods[name] = compression) >= 0,
  });
  expect(methods).toEqual({ empty: 8, 'video/01.mp4': 0, '礼物.log': 8 });
  expect(video.equals(files['video/01.mp4'])).toBe(true);
  expect(Buffer.from(files['礼物.log']).toString()).toBe(log);
});

it('gives exports of the same moment a name each, and leaves nothing else', async () => {
  const [folder, exports] = [scratchFolder({ a: 'a' }), scratchFolder()];
  await Promise.all([1, 2, 3].map(() => exportRun(folder, reportOf(), exports)));
  expect(readdirSync(exports).sort()).toEqual([
    expect.stringMatching(/completed\.zip$/),
    expect.stringMatching(/completed_[\da-f]{6}\.zip$/),
    expect.stringMatching(/completed_[\da-f]{6}\.zip$/),
  ]);
});

it.each(['.', 'exports'])('does not pack itself when exported to %j in the run', async (place) => {
  const folder = scratchFolder({ a: 'a' });
  await exportRun(folder, reportOf(), join(folder, place));
  expect(namesIn(await exportRun(folder, reportOf(), join(folder, place)))).toEqual(['a']);
});

it('has a legal name for any task and device', async () => {
  const report = reportOf([], { task: `../a:b?${'商'.repeat(99)}`, device: '店'.repeat(99) });
  const zip = await exportRun(scratchFolder({ a: 'a' }), report, scratchFolder());
  expect(basename(zip)).toMatch(/^20260304_050607_\.\._a_b_商+_店+_completed\.zip$/);
});

it('names the place that cannot be written', async () => {
  const folder = scratchFolder({ file: 'a' });
  await expect(exportRun(folder, reportOf(), join(folder, 'file', 'out'))).rejects.toThrow(
    /^Cannot write .*out: part of its path is a file/,
  );
});
