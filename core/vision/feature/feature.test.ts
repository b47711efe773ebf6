import { expect, it } from 'vitest';
import { clutterOf, crop, draw, fill, over, toCanvas } from '../../../testing/drawing.ts';
import { assetsWith, realVision } from '../../../testing/vision.ts';
import { distance } from '../../model/geometry.ts';
import { checkAssets } from '../../project/check-assets.ts';
import { flawOfShape } from './projection.ts';

const { eyes } = realVision();
const FEATURE = { type: 'feature', template: 'logo' };
const logo = crop(clutterOf(300, 300, 99), [50, 50, 190, 170]);
const ask = (screen, more) => eyes(assetsWith(logo))({ ...FEATURE, ...more }, screen);

function showing(place) {
  return over(clutterOf(640, 480, 1), (canvas) => {
    canvas.translate(400, 200);
    place(canvas);
    canvas.drawImage(toCanvas(logo), -70, -60);
  });
}

it.each([
  ['as it is', () => {}],
  ['larger', (canvas) => canvas.scale(1.6, 1.6)],
  ['smaller', (canvas) => canvas.scale(0.75, 0.75)],
  ['turned', (canvas) => canvas.rotate(0.7)],
])('finds a logo %s', async (_, place) => {
  const { hit } = await ask(showing(place));
  expect(distance(hit.center, [400, 200])).toBeLessThan(4);
  expect(hit.matches).toBeGreaterThan(10);
});

it('answers in full-frame pixels from a ROI', async () => {
  const { hit } = await ask(
    showing(() => {}),
    { roi: [280, 90, 560, 320] },
  );
  expect(distance(hit.center, [400, 200])).toBeLessThan(4);
});

it('misses on ten screens that lack it, however loose the ratio', async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const { miss } = await ask(clutterOf(640, 480, seed), { ratio: 1 });
    expect(miss.reason).toMatch(/keypoints agree|resembles it/);
  }
});

it('misses a mirror image, and a scrap of the logo', async () => {
  expect((await ask(showing((canvas) => canvas.scale(-1, 1)))).hit).toBeNull();
  const scrap = showing((canvas) => {
    canvas.beginPath();
    canvas.rect(-70, -60, 70, 65);
    canvas.clip();
  });
  expect((await ask(scrap)).miss.reason).toMatch(/resembles it by 0\.[0-4]/);
});

it('refuses a template without corners, in a check and in a run', async () => {
  const plain = draw(60, 60, (canvas) => {
    fill(canvas, '#fff', [0, 0, 60, 60]);
    fill(canvas, '#000', [0, 0, 60, 30]);
  });
  const message = expect.stringContaining('has too few corners');
  const assets = assetsWith(plain);
  expect(await checkAssets([{ recognition: FEATURE, path: [] }], assets)).toMatchObject([
    { message },
  ]);
  expect((await eyes(assets)(FEATURE, logo)).miss).toMatchObject({ reason: message, futile: true });
});

it.each([
  [[0, 0, 20, 0, 20, 20, 0, 20], undefined],
  [[20, 0, 0, 0, 0, 20, 20, 20], 'mirrored'],
  [[0, 0, 20, 0, 0, 20, 20, 20], 'twisted'],
  [[0, 0, 20, 0, 32, 20, 12, 20], 'far from rectangular'],
  [[0, 0, 2, 0, 2, 2, 0, 2], 'of an unlikely size'],
])('judges the corners %j', (numbers, flaw) => {
  const corners = [0, 2, 4, 6].map((at) => numbers.slice(at, at + 2));
  expect(flawOfShape(corners, { width: 10, height: 10 })).toBe(flaw);
});
