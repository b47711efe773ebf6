import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { draw, fill, pageOf } from '../../../testing/drawing.ts';
import { assetsOf, assetsWith, realVision } from '../../../testing/vision.ts';
import { unstoppable } from '../../base/waiting.ts';
import { boxOf, distance, UNSCALED } from '../../model/geometry.ts';
import { stillFrame } from '../frame.ts';
import { Vision } from '../recognizer.ts';

const { eyes, workers } = realVision();
const ocr = (expected, more) => ({ type: 'ocr', expected, ...more });
const page = pageOf([
  ['Welcome to the night market', 40, 80],
  ['OK', 40, 200],
  ['Claim all', 40, 320],
  ['Claim all', 400, 440],
  ['a'.repeat(30), 40, 560],
]);

it('reads only the lines that could be the text, and all of its twins', async () => {
  const cutout = { picture: page, window: boxOf(page) };
  const lines = await workers.models.run('read', { cutout, wanted: 'Claim all' }, unstoppable());
  const read = lines.map(({ reading }) => reading?.text.replace(' ', ''));
  expect(read).toEqual([undefined, undefined, 'Claimall', 'Claimall', undefined]);
});

it("gives a candidate the same answer, whatever another's ROI or text", async () => {
  const alone = await eyes()(ocr('Claim all'), page);
  expect(alone.all).toHaveLength(2);
  for (const other of [ocr('OK'), ocr('Absent'), ocr('OK', { roi: [0, 150, 300, 350] })]) {
    const ask = eyes();
    await ask(other, page);
    expect(await ask(ocr('Claim all'), page)).toEqual(alone);
  }
});

it('leaves a superseded frame unread, but not once it has found the text', async () => {
  const busy = pageOf(
    Array.from({ length: 12 }, (_, row) => [`Floor ${row + 10}`, 40, 50 * row + 45]),
  );
  const look = {
    frame: stillFrame(busy),
    scale: UNSCALED,
    isSuperseded: () => true,
    signal: unstoppable(),
  };
  const ask = (expected) =>
    new Vision(workers, assetsWith()).recognize(ocr(expected, { threshold: 0.65 }), look);
  expect((await ask('Absent')).miss).toMatchObject({ blind: true });
  const hits = await Promise.all([10, 11, 12, 13, 14, 15].map((floor) => ask(`Floor ${floor}`)));
  expect(hits.some(({ hit }) => hit?.score === 1)).toBe(true);
});

it('gives up on a pattern that never ends, and then goes on', async () => {
  const ask = eyes();
  const runaway = ocr('^(.*.*.*)*!$', { match: 'regex' });
  const miss = { futile: true, reason: expect.stringContaining('took more than 500 ms') };
  expect((await ask(runaway, page)).miss).toMatchObject(miss);
  expect((await ask({ ...runaway, inverse: true }, page)).miss).toMatchObject(miss);
  expect((await ask(ocr('^O.$', { match: 'regex' }), page)).hit.text).toBe('OK');
});

describe('tesseract', () => {
  for (const script of ['korean', 'cyrillic']) {
    const file = `@fontsource/noto-sans-kr/files/noto-sans-kr-${script}-500-normal.woff2`;
    GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(file), script);
  }

  /** Dark on light above, and light on dark below. */
  const menu = (script, upper, lower) =>
    draw(720, 400, (canvas) => {
      fill(canvas, '#f4ecd8', [0, 0, 720, 200]);
      fill(canvas, '#284878', [0, 200, 720, 400]);
      Object.assign(canvas, {
        font: `34px ${script}`,
        textAlign: 'center',
        textBaseline: 'middle',
      });
      Object.assign(canvas, { fillStyle: '#222' }).fillText(upper, 360, 100);
      Object.assign(canvas, { fillStyle: '#fff' }).fillText(lower, 360, 300);
    });

  it.each([
    ['kor', 'korean', '게임 시작', '보상 받기', '네트워크 오류'],
    ['rus', 'cyrillic', 'Начать игру', 'Ежедневные подарки', 'Ошибка сети'],
  ])('reads %s', async (lang, script, upper, lower, absent) => {
    const screen = menu(script, upper, lower);
    const byNode = eyes(await assetsOf({}));
    const byProject = eyes(await assetsOf({ 'config.yaml': { ocr: { lang } } }));
    const exactly = (text, more) => ocr(text, { match: 'exact', ...more });
    expect(
      distance((await byNode(exactly(upper, { lang }), screen)).hit.center, [360, 100]),
    ).toBeLessThan(8);
    expect(distance((await byProject(exactly(lower), screen)).hit.center, [360, 300])).toBeLessThan(
      8,
    );
    expect((await byProject(ocr(absent), screen)).hit).toBeNull();
    expect((await byProject(ocr(upper, { engine: 'ppocr' }), screen)).hit).toBeNull();
  });

  it.each([
    [{ lang: 'tha' }, /no OCR data for the language "tha".*npm install/],
    [{ expected: '시작', inverse: true }, /reads Chinese and Latin, not "시작"/],
    [{ engine: 'tesseract' }, /needs a "lang"/],
    [{ lang: 'bad' }, /bad\.traineddata is not Tesseract language data/],
  ])('explains %j', async (fields, reason) => {
    const ask = eyes(await assetsOf({ 'assets/tessdata/bad.traineddata': 'not a model' }));
    expect((await ask(ocr('OK', fields), page)).miss.reason).toMatch(reason);
    expect((await ask(ocr('OK'), page)).hit).not.toBeNull();
  });
});
