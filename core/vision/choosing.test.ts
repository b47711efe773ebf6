import { describe, expect, it } from 'vitest';
import { clutterOf, crop, draw, fill, over, pageOf, toCanvas } from '../../testing/drawing.ts';
import { assetsWith, realVision } from '../../testing/vision.ts';
import { distance } from '../model/geometry.ts';

const { eyes } = realVision();
const button = crop(clutterOf(200, 200, 9), [50, 50, 110, 90]);
const TEMPLATE = { type: 'template', template: 'button' };
const withButtons = (corners, size = [480, 360], zoom = 1) =>
  over(clutterOf(...size, 1), (canvas) => {
    for (const [x, y] of corners) canvas.drawImage(toCanvas(button), x, y, 60 * zoom, 40 * zoom);
  });

describe('order_by and index', () => {
  // The two in the upper row differ in height by a little.
  const screen = withButtons([
    [300, 20],
    [100, 23],
    [20, 200],
  ]);

  it.each([
    [{ order_by: 'vertical' }, [130, 43]],
    [{ order_by: 'vertical', index: 1 }, [330, 40]],
    [{ order_by: 'horizontal' }, [50, 220]],
    [{ order_by: 'horizontal', index: -1 }, [330, 40]],
  ])('choose by %j', async (choice, center) => {
    const { hit, all } = await eyes(assetsWith(button))({ ...TEMPLATE, ...choice }, screen);
    expect([hit.center, all.length]).toEqual([center, 3]);
  });

  it('miss where there are too few', async () => {
    const { miss } = await eyes(assetsWith(button))({ ...TEMPLATE, index: 3 }, screen);
    expect(miss.reason).toBe('"button" shows 3 times, which is too few for index 3');
  });

  it('choose among texts of any size', async () => {
    const page = pageOf([
      ['Buy', 40, 80],
      ['Buy now', 40, 200],
      ['Buy', 400, 440],
    ]);
    const { hit, all } = await eyes()(
      { type: 'ocr', expected: 'Buy', order_by: 'vertical', index: -1 },
      page,
    );
    expect([distance(hit.center, [430, 430]) < 12, all.length]).toEqual([true, 3]);
  });
});

describe('inverse', () => {
  const GONE = { ...TEMPLATE, inverse: true };

  it('hits once the thing has gone, with no place to tap', async () => {
    const ask = eyes(assetsWith(button));
    expect((await ask(GONE, withButtons([[100, 20]]))).miss).toEqual({
      reason: 'template "button" is still there',
      score: 1,
      bbox: [100, 20, 160, 60],
    });
    expect((await ask(GONE, withButtons([]))).hit).toMatchObject({ center: null, inverse: true });
  });

  it.each([
    ['a missing template', GONE, undefined],
    ['a ROI off the screen', { ...GONE, roi: [900, 0, 999, 99] }, button],
    ['a ROI that is too small', { ...GONE, roi: [0, 0, 9, 9] }, button],
    ['a failed dump', { type: 'ui_text', expected: 'OK', inverse: true }, button],
    [
      'one blind member',
      { type: 'or', any_of: [TEMPLATE, { type: 'yolo' }], inverse: true },
      button,
    ],
  ])('does not take %s for absence', async (_, recognition, template) => {
    expect((await eyes(assetsWith(template))(recognition, withButtons([]))).hit).toBeNull();
  });
});

describe('on a screen of another shape', () => {
  // Drawn at 480×360 with the button at (100, 40), and played at 960×960: art is twice the size.
  const drawn = { screen: [480, 360] };
  const placed = { ...TEMPLATE, roi: [90, 30, 170, 90] };

  it.each([
    ['stretched', [200, 120], 2],
    ['pinned to the top', [200, 80], 2],
    ['centred', [200, 200], 2],
    ['scaled to fill', [180, 100], 8 / 3],
  ])('finds a button that is %s', async (_, [x, y], zoom) => {
    const { hit } = await eyes(assetsWith(button))(
      placed,
      withButtons([[x, y]], [960, 960], zoom),
      drawn,
    );
    expect(hit.bbox.slice(0, 2)).toEqual([x, y]);
  });

  it('looks no further, and on the same shape only in its ROI', async () => {
    const ask = eyes(assetsWith(button));
    expect((await ask(placed, withButtons([[200, 320]], [960, 960], 2), drawn)).hit).toBeNull();
    expect((await ask(placed, withButtons([[200, 200]], [960, 720], 2), drawn)).hit).toBeNull();
  });
});

describe('color', () => {
  const RED = { type: 'color', rgb: [220, 30, 30] };
  const screen = draw(200, 200, (canvas) => {
    fill(canvas, '#203040', [0, 0, 200, 200]);
    fill(canvas, '#e02020', [10, 10, 20, 20]);
    fill(canvas, '#d02828', [100, 100, 140, 120]);
    fill(canvas, '#e02020', [180, 10, 184, 14]);
  });

  it('finds each patch that is large enough, the largest first', async () => {
    expect(await eyes()(RED, screen)).toMatchObject({
      hit: { bbox: [100, 100, 140, 120], text: '#dc1e1e' },
      all: [
        [120, 110],
        [15, 15],
      ],
    });
  });

  it.each([
    [{ roi: [150, 0, 200, 50] }, 'its largest patch has 16 pixels, needs 50'],
    [{ rgb: [0, 48, 64] }, 'the nearest, #203040, is off by 32, over 24'],
  ])('explains the miss of %j', async (more, reason) => {
    expect((await eyes()({ ...RED, ...more }, screen)).miss.reason).toContain(reason);
  });
});
