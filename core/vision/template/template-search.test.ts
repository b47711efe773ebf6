import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clutterOf, crop, draw, over, toCanvas } from '../../../testing/drawing.ts';
import { boxOf } from '../../model/geometry.ts';
import { readRgb, toGrey } from '../pixels.ts';
import { resize } from './resize.ts';
import { maskOf } from './template-image.ts';
import { searchTemplate } from './template-search.ts';

const cv = await createRequire(import.meta.url)('@techstark/opencv-js');
const [WIDTH, HEIGHT] = [400, 300];
const THRESHOLD = 0.8;

/** OpenCV's score at every position. */
function exhaustive(screen, template, grayscale) {
  const matOf = (picture) => {
    const rgb = readRgb(picture, boxOf(picture));
    const [{ data }, type] = grayscale ? [toGrey(rgb), cv.CV_8UC1] : [rgb, cv.CV_8UC3];
    return cv.matFromArray(picture.height, picture.width, type, data);
  };
  const mask = maskOf(template);
  const mats = [
    matOf(screen),
    matOf(template),
    new cv.Mat(),
    mask ? cv.matFromArray(template.height, template.width, cv.CV_8UC1, mask) : new cv.Mat(),
  ];
  cv.matchTemplate(mats[0], mats[1], mats[2], cv.TM_CCOEFF_NORMED, mats[3]);
  const scores = mats[2].data32F.map((score) => (Math.abs(score) <= 1.01 ? score : 0));
  for (const mat of mats) mat.delete();
  const at = (x, y) => scores[y * (WIDTH - template.width + 1) + x];
  return { at, best: scores.reduce((a, b) => Math.max(a, b)) };
}

const BLOBS = toCanvas(clutterOf(900, 900, 1));

/** Blobs that survive shrinking, or grain that does not. */
function artOf(kind, seed, width, height) {
  if (kind === 'blobs')
    return draw(width, height, (canvas) =>
      canvas.drawImage(BLOBS, -(seed % 500), -500 * (seed % 2)),
    );
  let state = seed + 1;
  const data = Uint8Array.from({ length: width * height * 4 }, (_, at) =>
    at % 4 === 3 ? 255 : (state = (state * 48_271) % 2_147_483_647) >> 8,
  );
  return { format: 'rgba', width, height, data };
}

const scene = fc.record({
  seed: fc.nat(1000),
  kind: fc.constantFrom('blobs', 'grain'),
  width: fc.integer({ min: 12, max: 90 }),
  height: fc.integer({ min: 12, max: 90 }),
  masked: fc.boolean(),
  grayscale: fc.boolean(),
  // Each copy lies in its own quarter, and is faded into the background.
  copies: fc.array(
    fc.record({ x: fc.nat(100), y: fc.nat(55), alpha: fc.integer({ min: 50, max: 100 }) }),
    { maxLength: 4 },
  ),
});

it('finds what an exhaustive search finds, with the same scores', () => {
  let instances = 0;
  const property = fc.property(
    scene,
    ({ seed, kind, width, height, masked, grayscale, copies }) => {
      const template = crop(artOf(kind, seed, 100, 100), [5, 5, 5 + width, 5 + height]);
      for (let y = 0; masked && y < height / 2; y++)
        template.data.fill(0, y * width * 4, (y * width + (width >> 1)) * 4);
      const corners = copies.map(({ x, y }, index) => [
        x + 200 * (index % 2),
        y + 150 * (index >> 1),
      ]);
      const screen = over(artOf(kind, seed + 1, WIDTH, HEIGHT), (canvas) => {
        for (const [index, { alpha }] of copies.entries()) {
          canvas.globalAlpha = alpha / 100;
          canvas.drawImage(toCanvas(template), ...corners[index]);
        }
      });

      const truth = exhaustive(screen, template, grayscale);
      const { matches, best } = searchTemplate({
        cutout: { picture: screen, window: boxOf(screen) },
        template,
        sizes: [template],
        threshold: THRESHOLD,
        grayscale,
        matchColor: false,
      });
      const strays = matches.filter(
        ({ bbox: [x, y], score }) => Math.abs(score - truth.at(x, y)) > 0.003,
      );
      expect(strays).toEqual([]);
      const due = corners.filter((corner) => truth.at(...corner) > THRESHOLD + 0.003);
      expect(matches.map(({ bbox }) => bbox.slice(0, 2))).toEqual(expect.arrayContaining(due));
      // A miss need only name a place that is nearly the best.
      expect(truth.best - best.score).toBeLessThan(truth.best > THRESHOLD ? 0.003 : 0.2);
      instances += due.length;
    },
  );
  fc.assert(property, { seed: 5, numRuns: 50 });
  expect(instances).toBeGreaterThan(40);
});

it('finds a large, thin outline', () => {
  const outline = draw(300, 200, (canvas) => {
    canvas.strokeStyle = canvas.createPattern(BLOBS, 'repeat');
    canvas.strokeRect(0.5, 0.5, 299, 199);
  });
  const picture = over(artOf('grain', 1, 1280, 900), (canvas) =>
    canvas.drawImage(toCanvas(outline), 701, 333),
  );
  const query = { template: outline, sizes: [outline], threshold: THRESHOLD, matchColor: true };
  const { matches } = searchTemplate({ ...query, cutout: { picture, window: boxOf(picture) } });
  expect(matches).toMatchObject([{ bbox: [701, 333, 1001, 533], score: expect.closeTo(1) }]);
});

it.each([
  [23, 17, 'INTER_AREA'],
  [71, 52, 'INTER_LINEAR'],
])('resizes to %d×%d as OpenCV does with %s', (width, height, filter) => {
  const picture = clutterOf(40, 30, 1);
  const [source, result] = [cv.matFromArray(30, 40, cv.CV_8UC4, picture.data), new cv.Mat()];
  cv.resize(source, result, new cv.Size(width, height), 0, 0, cv[filter]);
  const ours = resize(picture, { width, height }).data;
  expect(ours.filter((level, at) => Math.abs(level - result.data[at]) > 1)).toHaveLength(0);
});
