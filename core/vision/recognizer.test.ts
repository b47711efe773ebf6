import fc from 'fast-check';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { crop, draw, pageOf, paintClutter, toCanvas } from '../../testing/drawing.ts';
import { assetsWith } from '../../testing/vision.ts';
import { unstoppable } from '../base/waiting.ts';
import { distance, UNSCALED } from '../model/geometry.ts';
import { recognitionSchema } from '../model/task/recognition.ts';
import { stillFrame } from './frame.ts';
import { Vision } from './recognizer.ts';
import { VisionWorkers } from './workers.ts';

const workers = new VisionWorkers();
afterAll(() => workers.close());

/** A recogniser that knows one template, and a way to ask it. */
function eyesFor(picture?) {
  const vision = new Vision(workers, assetsWith(picture));
  const parsed = new Map();
  return (written, screen, { scale = UNSCALED, size, at } = {}) => {
    const key = JSON.stringify(written);
    if (!parsed.has(key)) parsed.set(key, recognitionSchema.parse(written));
    const frame = { ...stillFrame(screen, at), ...(size && { size }) };
    return vision.recognize(parsed.get(key), { frame, scale, signal: unstoppable() });
  };
}

const TEMPLATE = { type: 'template', template: 'button' };
const clutter = (seed, then = () => {}, zoom = 1) =>
  draw(480 * zoom, 360 * zoom, (canvas) => {
    const art = draw(480, 360, (inner) => paintClutter(inner, seed));
    const source = toCanvas(art);
    canvas.drawImage(source, 0, 0, 480 * zoom, 360 * zoom);
    then(canvas, source);
  });

describe('template', () => {
  const screen = clutter(1);
  const button = crop(screen, [201, 103, 261, 143]);

  it('finds any cut of a screen exactly where it was, and not on another screen', async () => {
    const other = clutter(2);
    const side = fc.integer({ min: 12, max: 90 });
    const cuts = fc.asyncProperty(
      fc.nat(390),
      fc.nat(270),
      side,
      side,
      async (x, y, width, height) => {
        const box = [x, y, x + width, y + height];
        const look = eyesFor(crop(screen, box));
        const strict = { ...TEMPLATE, threshold: 0.97 };
        expect((await look(strict, screen)).hit).toMatchObject({
          bbox: box,
          score: 1,
          text: 'button',
        });
        expect((await look(strict, other)).hit).toBeNull();
      },
    );
    await fc.assert(cuts, { seed: 7, numRuns: 25 });
  });

  it('stays inside its ROI, and answers in full-frame pixels', async () => {
    const look = eyesFor(button);
    expect((await look({ ...TEMPLATE, roi: [190, 95, 999, 150] }, screen)).hit.center).toEqual([
      231, 123,
    ]);
    const { miss } = await look({ ...TEMPLATE, roi: [0, 150, 480, 360] }, screen);
    expect(miss.reason).toMatch(/the best place scores 0\.\d\d, needs 0.8/);
  });

  it('lists every instance once', async () => {
    const twice = clutter(1, (canvas, art) =>
      canvas.drawImage(art, 201, 103, 60, 40, 30, 250, 60, 40),
    );
    const { all } = await eyesFor(button)(TEMPLATE, twice);
    expect(all.toSorted((a, b) => a[0] - b[0])).toEqual([
      [60, 270],
      [231, 123],
    ]);
  });

  it.each([
    ['dimmed', 'source-over', 'rgba(0, 0, 0, 0.5)'],
    ['washed out', 'source-over', 'rgba(255, 255, 255, 0.6)'],
    ['greyed', 'saturation', 'rgba(128, 128, 128, 0.6)'],
  ])('misses a button that is %s, unless told not to mind', async (reason, blend, veil) => {
    const veiled = clutter(1, (canvas) => {
      Object.assign(canvas, { globalCompositeOperation: blend, fillStyle: veil }).fillRect(
        0,
        0,
        480,
        360,
      );
    });
    const look = eyesFor(button);
    expect((await look(TEMPLATE, veiled)).miss.reason).toContain(`but ${reason}`);
    expect((await look({ ...TEMPLATE, match_color: false }, veiled)).hit.center).toEqual([
      231, 123,
    ]);
  });

  it('ignores what is transparent, and keeps scores finite on a black screen', async () => {
    const masked = { ...button, data: button.data.slice() };
    for (let row = 0; row < 40; row++) masked.data.fill(0, row * 240, row * 240 + 100);
    const changed = clutter(1, (canvas) => canvas.fillRect(201, 103, 25, 40));
    const look = eyesFor(masked);
    expect((await look(TEMPLATE, changed)).hit).toMatchObject({ center: [231, 123], score: 1 });
    const black = draw(480, 360, (canvas) => canvas.fillRect(0, 0, 480, 360));
    expect((await look(TEMPLATE, black)).miss.score).toBe(0);
  });

  it.each([
    ['its scales', { scales: [1, 2] }, clutter(1, undefined, 2), {}, [462, 246]],
    ["the task's screen", {}, clutter(1, undefined, 2), { scale: { x: 2, y: 2 } }, [462, 246]],
    [
      'a smaller video',
      { roi: [180, 90, 280, 160] },
      clutter(1, undefined, 0.5),
      { size: screen },
      [231, 123],
    ],
  ])('is resized for %s', async (_, fields, shown, view, center) => {
    const { hit } = await eyesFor(button)({ ...TEMPLATE, ...fields }, shown, view);
    expect(distance(hit.center, center)).toBeLessThanOrEqual(2);
  });

  it.each([
    [
      button,
      { roi: [900, 100, 1200, 300] },
      'its ROI [900, 100, 1200, 300] covers nothing of the 480×360 screen',
    ],
    [button, { roi: [0, 0, 30, 30] }, 'does not fit'],
    [undefined, {}, 'There is no template "button"'],
  ])('says why it cannot be tried', async (picture, fields, reason) => {
    expect((await eyesFor(picture)({ ...TEMPLATE, ...fields }, screen)).miss.reason).toContain(
      reason,
    );
  });

  it('follows an anchor that moves, and notices when it has gone', async () => {
    const look = eyesFor(button);
    const at = (x, y) => clutter(2, (canvas) => canvas.drawImage(toCanvas(button), x, y));
    expect((await look(TEMPLATE, at(50, 50))).hit.center).toEqual([80, 70]);
    expect((await look(TEMPLATE, at(60, 50))).hit.center).toEqual([90, 70]);
    expect((await look(TEMPLATE, at(400, 300))).hit.center).toEqual([430, 320]);
    expect((await look(TEMPLATE, clutter(2))).hit).toBeNull();
  });
});

describe('ocr', () => {
  const page = pageOf([
    ['Buy (x10) +5%', 40, 80],
    ['Floor 70', 40, 200],
    ['Disconnected', 40, 320],
    ['领取奖励', 400, 440],
    ['OK', 400, 560],
    ['OK', 100, 562],
  ]);
  const ocr = (expected, more) => ({ type: 'ocr', expected, ...more });

  it.each([
    [ocr('Buy (x10) +5%'), [160, 68]],
    [ocr('奖励'), [472, 427]],
    [ocr('Floor \\d+$', { match: 'regex' }), [110, 188]],
    [ocr('Connected'), [152, 308]],
    [ocr('OK', { match: 'exact' }), [125, 550]],
    [ocr('OK', { roi: [300, 480, 720, 640] }), [425, 548]],
  ])('finds %j', async (recognition, center) => {
    expect(distance((await eyesFor()(recognition, page)).hit.center, center)).toBeLessThan(12);
  });

  it.each([
    [ocr('Floor 7'), /nearest, "Floor ?70"/],
    [ocr('Connected', { match: 'exact' }), /nearest, "Disconnected", is no exact match/],
    [ocr('OK', { roi: [400, 0, 720, 300] }), /has no text/],
  ])('misses %j, and says what it read', async (recognition, reason) => {
    expect((await eyesFor()(recognition, page)).miss.reason).toMatch(reason);
  });

  it('does not take the end of a longer line for the text that was there before', async () => {
    const look = eyesFor();
    const exact = ocr('Ready', { match: 'exact' });
    expect((await look(exact, pageOf([['Ready', 400, 320]]))).hit).not.toBeNull();
    expect((await look(exact, pageOf([['The army is not Ready', 134, 320]]))).hit).toBeNull();
  });

  it('does not cling to a look-alike once the real text shows', async () => {
    const look = eyesFor();
    const restart = ['Restart', 40, 80];
    expect((await look(ocr('Start'), pageOf([restart]))).hit.text).toBe('Restart');
    const both = pageOf([restart, ['Start', 400, 440]]);
    expect((await look(ocr('Start'), both, { at: 2000 })).hit.text).toBe('Start');
  });

  it('reads an area once for any number of questions, until it changes', async () => {
    const look = eyesFor();
    const roi = [0, 0, 360, 250];
    await look(ocr('Missing', { roi }), page);
    const jobs = vi.spyOn(workers.models, 'run');
    const changedElsewhere = pageOf([
      ['Buy (x10) +5%', 40, 80],
      ['Floor 70', 40, 200],
    ]);
    expect((await look(ocr('Floor 70', { roi }), changedElsewhere)).hit).not.toBeNull();
    expect(jobs).not.toHaveBeenCalled();
    expect(
      (await look(ocr('Floor 71', { roi }), pageOf([['Floor 71', 40, 200]]))).hit,
    ).not.toBeNull();
    jobs.mockRestore();
  });
});

describe('blank_screen', () => {
  const BLANK = { type: 'blank_screen' };

  it.each(['#000', '#fff', '#28c'])('hits a screen of %s alone', async (fillStyle) => {
    const flat = draw(64, 64, (canvas) =>
      Object.assign(canvas, { fillStyle }).fillRect(0, 0, 64, 64),
    );
    expect((await eyesFor()(BLANK, flat)).hit).toMatchObject({ center: null, score: 0 });
  });

  it('scores the deviation of grey', async () => {
    const halves = draw(64, 64, (canvas) =>
      Object.assign(canvas, { fillStyle: '#282828' }).fillRect(0, 0, 32, 64),
    );
    expect((await eyesFor()(BLANK, halves)).miss.score).toBe(20);
    expect((await eyesFor()({ ...BLANK, threshold: 21 }, halves)).hit.score).toBe(20);
  });
});
