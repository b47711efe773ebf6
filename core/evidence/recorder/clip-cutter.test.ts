import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { tinyClip } from '../../../testing/tiny-clip.ts';
import { systemClock } from '../../base/clock.ts';
import { ClipCutter, MOST_STRETCH_MS } from './clip-cutter.ts';
import { RunFiles } from './run-files.ts';

function cutterOf(cut = (from, to) => [tinyClip(from, to)]) {
  const folder = scratchFolder();
  const notices = [];
  const files = new RunFiles(folder, (notice) => notices.push(notice));
  const cutter = new ClipCutter({ cut, whyNone: 'No video.' }, files);
  onTestFinished(() => cutter.close());
  return { cutter, folder, notices, now: systemClock.now() };
}

describe('ClipCutter', () => {
  it('stretches one clip over findings that come close together, and waits for its end', async () => {
    const { cutter, folder, now } = cutterOf();
    const cuts = [cutter.cut('a', now - 900, now + 10), cutter.cut('b', now - 850, now + 60)];
    const shared = [{ name: 'video/a.mp4', from: now - 900, to: now + 60 }];
    expect(await Promise.all(cuts)).toEqual([shared, shared]);
    expect(readFileSync(join(folder, 'video', 'a.mp4')).toString('latin1', 4, 8)).toBe('ftyp');

    expect(await cutter.cut('c', now, now + 70)).toMatchObject([{ name: 'video/c.mp4' }]);
  });

  it('stretches no clip past its limit, and in a hurry waits for none', async () => {
    const { cutter, folder, now } = cutterOf();
    const end = now + 3_600_000;
    const cuts = [0, 1, 2].map((n) => cutter.cut(`${n}`, now - 900, end + n * MOST_STRETCH_MS));
    await Promise.resolve();
    cutter.hurry();
    const made = (await Promise.all(cuts)).flat();
    expect(made.map(({ name }) => name)).toEqual(['video/0.mp4', 'video/0.mp4', 'video/2.mp4']);
    expect(made[0].to).toBeLessThanOrEqual(systemClock.now());
    await cutter.cut('late', now, end);
    expect(readdirSync(join(folder, 'video'))).toHaveLength(3);
  });

  it('numbers the parts of a clip that a rotation has split', async () => {
    const { cutter } = cutterOf(() => [tinyClip(0, 50), tinyClip(50, 100)]);
    expect(await cutter.cut('a', 0, 100)).toMatchObject([
      { name: 'video/a_1.mp4', to: 50 },
      { name: 'video/a_2.mp4', from: 50 },
    ]);
  });

  it('says why there is none', async () => {
    expect(await cutterOf(() => []).cutter.cut('a', 0, 100)).toBe('No video.');

    const { cutter, folder, notices } = cutterOf();
    writeFileSync(join(folder, 'video'), '');
    expect(await cutter.cut('a', 0, 100)).toBe('The video could not be written.');
    expect(notices).toMatchObject([{ code: 'evidence-lost' }]);
  });
});
