import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clutterOf } from '../../../testing/drawing.ts';
import { fixedModel } from '../../../testing/fixed-model.ts';
import { assetsOf, realVision } from '../../../testing/vision.ts';
import { unstoppable } from '../../base/waiting.ts';
import { checkAssets } from '../../project/check-assets.ts';
import { readPpFile } from '../ocr/pp-models.ts';
import { parseNames } from './model-facts.ts';

const { eyes, workers } = realVision();
// It goes into a 64×64 input at a quarter of its size, 16 pixels from the top.
const screen = clutterOf(256, 128, 1);
const names = "{0: 'coin', 1: '宝箱'}";

/** A coin, its double, a chest on top of it, and a faint coin. */
const SEEN = [
  [16, 24, 8, 8, 0.9, 0.1],
  [17, 24, 8, 8, 0.8, 0],
  [16, 24, 8, 8, 0.1, 0.7],
  [48, 40, 8, 8, 0.2, 0],
];
const padded = (rows) => [...rows, ...Array(40).fill(rows[0].map(() => 0))];
const PLAIN = { rows: padded(SEEN), transposed: true, metadata: { names } };

async function askModel(model, config = {}) {
  const file = model instanceof Uint8Array ? model : fixedModel(model);
  const ask = eyes(
    await assetsOf({ 'assets/models/yolo.onnx': file, 'config.yaml': { yolo: config } }),
  );
  return (fields) => ask({ type: 'yolo', ...fields }, screen);
}

it.each([
  ['YOLOv8 and 11', PLAIN],
  ['its transpose', { ...PLAIN, transposed: false }],
  ['fewer rows than fields', { ...PLAIN, rows: SEEN }],
  [
    'a segmentation model',
    { ...PLAIN, rows: padded(SEEN.map((row) => [...row, ...Array(32).fill(3)])) },
  ],
  [
    'YOLOv5',
    {
      rows: padded(SEEN.map((row) => row.toSpliced(4, 0, 1))),
      metadata: { names: "['coin', '宝箱']" },
    },
  ],
  [
    'an end-to-end model',
    {
      rows: padded([
        [12, 20, 20, 28, 0.9, 0],
        [12, 20, 20, 28, 0.7, 1],
      ]),
      metadata: { names, end2end: 'True' },
    },
  ],
])('reads the output of %s', async (_, model) => {
  const ask = await askModel(model);
  expect(await ask({ label: 'coin' })).toEqual({
    hit: { channel: 'yolo', text: 'coin', score: 0.9, bbox: [48, 16, 80, 48], center: [64, 32] },
    all: [[64, 32]],
  });
  expect((await ask({ label: '宝箱' })).hit.score).toBe(0.7);
});

it('takes a ROI, a confidence and an order, and explains a miss', async () => {
  const ask = await askModel(PLAIN);
  expect((await ask({ roi: [128, 0, 256, 128] })).hit.center).toEqual([160, 48]);
  expect((await ask({ conf: 0.15, order_by: 'horizontal', index: -1 })).hit.center).toEqual([
    192, 96,
  ]);
  expect((await ask({ label: '宝箱', conf: 0.8 })).miss).toEqual({
    reason: 'object "宝箱" not found: the best scores 0.70, needs 0.8',
    score: 0.7,
    bbox: [48, 16, 80, 48],
  });
});

it("takes classes, sizes and thresholds from the project's config", async () => {
  const bare = { rows: padded(SEEN), transposed: true, input: [0, 3, 0, 0] };
  expect((await (await askModel(bare, { input_size: 64 }))()).hit).toMatchObject({
    text: 'class_0',
    center: [64, 32],
  });
  const ask = await askModel(PLAIN, { classes: ['gold', 'box'], iou: 0.9 });
  expect((await ask({ label: 'gold' })).all).toHaveLength(2);
});

it('runs without a provider that it lacks, and says so', async () => {
  const assets = await assetsOf({
    'task/task_definitions/a.json': {},
    'task/models/items.onnx': fixedModel(PLAIN),
    'task/models/models.json': '{broken',
    'config.yaml': { yolo: { providers: ['TensorrtExecutionProvider'] } },
  });
  const leaf = { type: 'yolo', model: 'items' };
  expect(await workers.prepare([leaf], assets, unstoppable())).toEqual([
    'The provider "tensorrt" is not available, so the model "items" runs without it.',
  ]);
  expect((await eyes(assets)(leaf, screen)).hit.text).toBe('coin');
});

describe('a model that is no detector', () => {
  it.each([
    ['text', () => Buffer.from('version https://git-lfs'), 'it is not an ONNX file'],
    ['half a file', () => fixedModel(PLAIN).subarray(0, 500), 'or it is cut short'],
    [
      'a classifier',
      () => ({ ...PLAIN, metadata: { task: 'classify' } }),
      'its task is "classify"',
    ],
    ['an OCR model', () => readPpFile('ch_PP-OCRv4_det_infer.onnx'), 'not a list of boxes'],
    ['a model of sound', () => ({ ...PLAIN, input: [1, 16_000] }), 'not one RGB image'],
    ['an unknown operator', () => ({ ...PLAIN, operator: 'Dream' }), 'it cannot be run'],
    ['too few fields', () => ({ rows: padded([[1, 2, 3]]) }), 'not boxes with class scores'],
    ['raw logits', () => ({ rows: padded([[1, 2, 3, 4, 17]]) }), 'not between 0 and 1'],
  ])('is named, with a remedy, and the next one works: %s', async (_, make, why) => {
    const { miss } = await (await askModel(await make()))();
    expect(miss.futile).toBe(true);
    expect(miss.reason).toMatch(new RegExp(`yolo\\.onnx is no YOLO detector: .*${why}.*Export`));
    expect((await (await askModel(PLAIN))()).hit).not.toBeNull();
  });
});

it('warns of a missing model or class before a run', async () => {
  const assets = await assetsOf({ 'assets/models/items.onnx': fixedModel(PLAIN) });
  const anchors = [{ model: 'item' }, { model: 'items', label: 'gem' }].map((fields) => ({
    recognition: { type: 'yolo', ...fields },
    path: [],
  }));
  expect((await checkAssets(anchors, assets)).map(({ message }) => message)).toEqual([
    expect.stringContaining('Did you mean "items"?'),
    'The model "items" has no class "gem". Its classes are coin, 宝箱.',
  ]);
});

it('reads any class names that Python prints', () => {
  const printed = (name) =>
    name.includes("'") && !name.includes('"')
      ? `"${name.replaceAll('\\', '\\\\')}"`
      : `'${name.replace(/['\\]/g, '\\$&')}'`;
  const property = fc.property(fc.array(fc.string()), (all) => {
    const dict = `{${all.map((name, id) => `${id}: ${printed(name)}`).join(', ')}}`;
    expect(Object.values(parseNames(dict))).toEqual(all);
  });
  fc.assert(property, { seed: 1 });
});
