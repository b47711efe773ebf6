import { describe, expect, it } from 'vitest';
import { parseScreencap } from './screencap.ts';

const NOISE = '[Warning] Multiple displays were found, but no display id was specified!\n';

/** Two pixels, side by side. */
function capture(format, pixels, colourSpace = '', noise = '') {
  const hex = `02000000 01000000 0${format}000000 ${colourSpace} ${pixels}`.replaceAll(' ', '');
  return Buffer.concat([Buffer.from(noise), Buffer.from(hex, 'hex')]);
}

describe.each([
  ['RGBA_8888', 1, 'ff0000ff 00ffffff'],
  ['RGBX_8888', 2, 'ff000000 00ffff00'],
  ['RGB_888', 3, 'ff0000 00ffff'],
  ['RGB_565', 4, '00f8 ff07'],
  ['BGRA_8888', 5, '0000ffff ffff00ff'],
])('red and cyan in %s', (_, format, pixels) => {
  it.each([
    ['a 12-byte header', '', ''],
    ['a 16-byte header', '01000000', ''],
    ['noise and a 12-byte header', '', NOISE],
    ['noise and a 16-byte header', '02000000', NOISE],
  ])('after %s', (_, colourSpace, noise) => {
    const { rgba, ...size } = parseScreencap(capture(format, pixels, colourSpace, noise));
    expect(size).toEqual({ width: 2, height: 1 });
    expect([...rgba].filter((_, at) => at % 4 < 3)).toEqual([255, 0, 0, 0, 255, 255]);
  });

  it('is refused when cut short', () => {
    expect(() => parseScreencap(capture(format, pixels).subarray(0, -1))).toThrow('no image');
  });
});

it.each(['', 'Capturing failed.'])('refuses the output %j', (text) => {
  expect(() => parseScreencap(Buffer.from(text))).toThrow(new RegExp(`no image.*${text}`));
});
