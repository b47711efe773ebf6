import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { scratchProject } from '../../testing/authoring.ts';

/** A grey screen with a white square on it. */
function screen(left, side = 24) {
  const flat = (width, height, background) => ({
    create: { width, height, background, channels: 3 },
  });
  const square = { input: flat(side, side, 'white'), left, top: 100 };
  return sharp(flat(360, 640, 'grey'))
    .composite([square])
    .png()
    .toBuffer();
}

describe('train.collect from past runs', () => {
  it('takes each screen once, and nothing but the screens of runs', async () => {
    const run = 'outputs/findings/20260102/phone/080000_a';
    const { root, call } = await scratchProject({
      [`${run}/report.json`]: {},
      [`${run}/001.png`]: await screen(40),
      [`${run}/002.png`]: await screen(40, 25),
      [`${run}/003.png`]: 'cut short',
      [`${run}/history/001.png`]: await screen(200),
      'outputs/findings/stray.png': await screen(120),
    });
    const collect = () => call('train.collect', { from_runs: true, out: join(root, 'frames') });
    expect(await collect()).toMatchObject({
      saved: 2,
      duplicates: 1,
      warnings: [expect.stringContaining('003.png')],
    });
    expect(await collect()).toMatchObject({ saved: 0, duplicates: 3 });
    expect(readdirSync(join(root, 'frames'))).toEqual([
      '20260102_phone_080000_a_01.png',
      '20260102_phone_080000_a_02.png',
    ]);
  });

  it('says so when no run has a screenshot', async () => {
    const { root, call } = await scratchProject();
    const collect = call('train.collect', { from_runs: true, out: join(root, 'frames') });
    await expect(collect).rejects.toThrow('Collect from a device');
  });
});
