/** One row of I420 to RGBA. `factors` are six i16: black, then five gains in 8192ths. */
export function yuvToRgba(
  y: usize,
  u: usize,
  v: usize,
  width: usize,
  factors: usize,
  out: usize,
): void {
  const black = v128.load16_splat(factors);
  const gain = v128.load16_splat(factors, 2);
  const redV = v128.load16_splat(factors, 4);
  const greenU = v128.load16_splat(factors, 6);
  const greenV = v128.load16_splat(factors, 8);
  const blueU = v128.load16_splat(factors, 10);
  const opaque = i16x8.splat(255);

  for (let x: usize = 0; x < width; x += 8) {
    // Levels are in 32nds from here on, with a half added for rounding.
    const level = i16x8.shl(i16x8.sub(v128.load8x8_u(y + x), black), 7);
    const light = i16x8.add(i16x8.q15mulr_sat_s(level, gain), i16x8.splat(16));
    const blueness = doubledChroma(u + (x >> 1));
    const redness = doubledChroma(v + (x >> 1));
    const red = i16x8.add(light, i16x8.q15mulr_sat_s(redness, redV));
    const blue = i16x8.add(light, i16x8.q15mulr_sat_s(blueness, blueU));
    const green = i16x8.sub(
      light,
      i16x8.add(i16x8.q15mulr_sat_s(blueness, greenU), i16x8.q15mulr_sat_s(redness, greenV)),
    );

    const redBlue = i8x16.narrow_i16x8_u(i16x8.shr_s(red, 5), i16x8.shr_s(blue, 5));
    const greenAlpha = i8x16.narrow_i16x8_u(i16x8.shr_s(green, 5), opaque);
    // prettier-ignore
    const rg = i8x16.shuffle(redBlue, greenAlpha, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    // prettier-ignore
    const ba = i8x16.shuffle(redBlue, greenAlpha, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    v128.store(out + x * 4, i16x8.shuffle(rg, ba, 0, 8, 1, 9, 2, 10, 3, 11));
    v128.store(out + x * 4, i16x8.shuffle(rg, ba, 4, 12, 5, 13, 6, 14, 7, 15), 16);
  }
}

/** Four samples, each twice, centred on 0 and in 128ths. */
function doubledChroma(at: usize): v128 {
  const samples = v128.load8x8_u(at);
  const doubled = i16x8.shuffle(samples, samples, 0, 8, 1, 9, 2, 10, 3, 11);
  return i16x8.shl(i16x8.sub(doubled, i16x8.splat(128)), 7);
}

/** RGBA at half the size. `width` and `height` are the result's. */
export function halve(from: usize, stride: usize, width: usize, height: usize, out: usize): void {
  for (let y: usize = 0; y < height; y++) {
    const upper = from + y * 2 * stride;
    const lower = upper + stride;
    const row = out + y * width * 4;
    for (let at: usize = 0; at < width * 8; at += 32) {
      const left = i8x16.avgr_u(v128.load(upper + at), v128.load(lower + at));
      const right = i8x16.avgr_u(v128.load(upper + at, 16), v128.load(lower + at, 16));
      const even = i32x4.shuffle(left, right, 0, 2, 4, 6);
      const odd = i32x4.shuffle(left, right, 1, 3, 5, 7);
      // The first means rounded up, so this one rounds down.
      const excess = v128.and(v128.xor(even, odd), i8x16.splat(1));
      v128.store(row + (at >> 1), i8x16.sub(i8x16.avgr_u(even, odd), excess));
    }
  }
}

/** Puts BT.601 luma in all three channels of RGBA, in place. */
export function greyOut(from: usize, bytes: usize): void {
  const lowBytes = i32x4.splat(0x00ff00ff);
  for (let at = from; at < from + bytes; at += 16) {
    const pixels = v128.load(at);
    const redBlue = i32x4.dot_i16x8_s(v128.and(pixels, lowBytes), i32x4.splat((3735 << 16) | 9798));
    const green = i32x4.dot_i16x8_s(i16x8.shr_u(pixels, 8), i32x4.splat(19235));
    const grey = i32x4.shr_u(i32x4.add(i32x4.add(redBlue, green), i32x4.splat(1 << 14)), 15);
    const alpha = v128.and(pixels, i32x4.splat(0xff000000));
    v128.store(at, v128.or(i32x4.mul(grey, i32x4.splat(0x010101)), alpha));
  }
}

/**
 * One row of a bilinear resize from RGBA into three rows of floats, as `level * gain + bias`.
 * Each of `columns` is the byte offset of the left pixel (u32) and the right one's weight (f32).
 */
export function resample(
  upper: usize,
  lower: usize,
  lowerWeight: f32,
  columns: usize,
  width: usize,
  gain: f32,
  bias: f32,
  red: usize,
  green: usize,
  blue: usize,
): void {
  const down = f32x4.splat(lowerWeight);
  for (let x: usize = 0; x < width; x++) {
    const offset = <usize>load<u32>(columns + x * 8);
    const across = v128.load32_splat(columns + x * 8, 4);
    const level = mix(mixPair(upper + offset, across), mixPair(lower + offset, across), down);
    const value = f32x4.add(f32x4.mul(f32x4.nearest(level), f32x4.splat(gain)), f32x4.splat(bias));
    v128.store32_lane(red + x * 4, value, 0);
    v128.store32_lane(green + x * 4, value, 1);
    v128.store32_lane(blue + x * 4, value, 2);
  }
}

function mixPair(at: usize, weight: v128): v128 {
  const pair = v128.load8x8_u(at);
  const left = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(pair));
  const right = f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(pair));
  return mix(left, right, weight);
}

function mix(from: v128, to: v128, weight: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), weight));
}
