import { afterAll, expect, it } from 'vitest';
import { font } from '../../simulator/apps/fonts.ts';
import { crop, draw, pageOf, paintClutter, toCanvas } from '../../testing/drawing.ts';
import { assetsWith } from '../../testing/vision.ts';
import { unstoppable } from '../base/waiting.ts';
import { centerOf, encloses } from '../model/geometry.ts';
import { stillFrame } from '../vision/frame.ts';
import { decodeImage } from '../vision/image-file.ts';
import { VisionWorkers } from '../vision/workers.ts';
import { proposeAnchor, proposeLandmark } from './propose-anchor.ts';
import { Scene } from './scene.ts';

const workers = new VisionWorkers();
afterAll(() => workers.close());

const sceneOf = (picture, more = {}) =>
  new Scene({
    frame: stillFrame(picture),
    workers,
    assets: assetsWith(),
    signal: unstoppable(),
    ...more,
  });
const clutter = (seed) => draw(720, 720, (canvas) => paintClutter(canvas, seed));
const summary = ({ options }) => options.map(({ kind, warnings }) => [kind, ...warnings]);

const menu = pageOf([
  ['Settings', 100, 100],
  ['Music on', 100, 300],
  ['Music on', 100, 500],
]);

it('prefers unique text, inside a padded ROI', async () => {
  const proposal = await proposeAnchor(sceneOf(menu), { point: [160, 90] });
  expect(summary(proposal)).toEqual([['ocr'], ['template']]);
  expect(proposal.label).toBe('Settings');
  expect(encloses(proposal.options[0].roi, [70, 40, 260, 130])).toBe(true);
});

it('warns of a twin elsewhere, and of a flat crop', async () => {
  const scene = sceneOf(menu);
  const twin = await proposeAnchor(scene, { box: [90, 260, 270, 320] });
  expect(summary(twin)[0]).toEqual(['ocr', { code: 'repeated', count: 2 }]);
  const paper = await proposeAnchor(scene, { box: [500, 200, 600, 300] });
  expect(summary(paper)).toEqual([['template', { code: 'flat' }]]);
});

it("takes a control's text from a dump of this screen, and of no other", async () => {
  const control = {
    text: 'Settings',
    description: '',
    resourceId: '',
    enabled: true,
    bounds: [90, 60, 250, 115],
  };
  const tree = { nodes: [control] };
  const kindWith = async (picture) => {
    const scene = sceneOf(menu, { dump: { tree, frame: stillFrame(picture) } });
    return (await proposeAnchor(scene, { point: [160, 90] })).options[0].kind;
  };
  expect(await kindWith(menu)).toBe('ui_text');
  expect(await kindWith(pageOf([['Account', 100, 100]]))).toBe('ocr');
});

it('cuts the very pixels of a box, and centres a clicked template on the click', async () => {
  const picture = clutter(1);
  const box = [101, 203, 181, 263];
  const [boxed] = (await proposeAnchor(sceneOf(picture), { box })).options;
  const saved = await decodeImage(Buffer.from(boxed.png), 'crop');
  expect(Buffer.compare(saved.data, crop(picture, box).data)).toBe(0);
  const [clicked] = (await proposeAnchor(sceneOf(picture), { point: [700, 30] })).options;
  expect(centerOf(clicked.bbox)).toEqual([700, 30]);
});

it("gives the ROI and the template in the task's screen", async () => {
  const scene = sceneOf(clutter(1), { screen: [360, 360] });
  const [option] = (await proposeAnchor(scene, { box: [200, 200, 300, 280] })).options;
  expect(option.roi).toEqual([80, 80, 170, 160]);
  expect(await decodeImage(Buffer.from(option.png), 'crop')).toMatchObject({
    width: 50,
    height: 40,
  });
});

it('warns of a template that did not match a moment earlier', async () => {
  const scene = sceneOf(clutter(1), { earlier: stillFrame(clutter(2)) });
  expect(summary(await proposeAnchor(scene, { point: [300, 300] }))).toEqual([
    ['template', { code: 'moving' }],
  ]);
});

it('prefers a template for a button whose text was readable while it was grey', async () => {
  const button = (colour) =>
    draw(720, 640, (canvas) => {
      canvas.drawImage(toCanvas(menu), 0, 0);
      canvas.fillStyle = colour;
      canvas.fillRect(400, 380, 220, 90);
      canvas.fillStyle = '#222';
      canvas.font = font('body', 36);
      canvas.fillText('Accept', 450, 438);
    });
  const scene = sceneOf(button('#fc3'), { previous: stillFrame(button('#999')) });
  expect(summary(await proposeAnchor(scene, { point: [510, 425] }))).toEqual([
    ['template'],
    ['ocr', { code: 'early' }],
  ]);
});

it('knows a screen by words that are not to be avoided', async () => {
  const scene = sceneOf(
    pageOf([
      ['Inbox', 100, 100],
      ['Gold 1200', 100, 300],
    ]),
  );
  expect((await proposeLandmark(scene)).label).toBe('Inbox');
  expect((await proposeLandmark(scene, [90, 60, 200, 110])).options).toEqual([]);
});
