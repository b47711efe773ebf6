/** RGBA to four planes of floats: red, green and blue, centred on 0, and their summed squares. */
export function toPlanes(
  from: usize,
  stride: usize,
  width: usize,
  height: usize,
  out: usize,
  planeBytes: usize,
): void {
  for (let y: usize = 0; y < height; y++) {
    for (let at: usize = 0; at < width * 4; at += 16) {
      const pixels = v128.load(from + y * stride + at);
      const red = centredChannel(pixels, 0);
      const green = centredChannel(pixels, 8);
      const blue = centredChannel(pixels, 16);
      const to = out + y * width * 4 + at;
      v128.store(to, red);
      v128.store(to + planeBytes, green);
      v128.store(to + planeBytes * 2, blue);
      v128.store(to + planeBytes * 3, sumOfSquares(red, green, blue));
    }
  }
}

function centredChannel(pixels: v128, shift: i32): v128 {
  const levels = v128.and(i32x4.shr_u(pixels, shift), i32x4.splat(255));
  return f32x4.convert_i32x4_s(i32x4.sub(levels, i32x4.splat(128)));
}

function sumOfSquares(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(a, a), f32x4.mul(b, b)), f32x4.mul(c, c));
}

/**
 * `out[i] = Σ weight * from[i + offset]`, for taps of a byte offset (u32) and a weight (f32).
 * Offsets can reach other rows and planes, so this one loop is every filter that a search needs.
 */
export function correlate(from: usize, taps: usize, count: usize, out: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 128) {
    // Eight sums stay in registers while the taps go by.
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    let g = a;
    let h = a;
    for (let tap = taps; tap < taps + count * 8; tap += 8) {
      const source = from + at + <usize>load<u32>(tap);
      const weight = v128.load32_splat(tap, 4);
      a = f32x4.add(a, f32x4.mul(weight, v128.load(source)));
      b = f32x4.add(b, f32x4.mul(weight, v128.load(source, 16)));
      c = f32x4.add(c, f32x4.mul(weight, v128.load(source, 32)));
      d = f32x4.add(d, f32x4.mul(weight, v128.load(source, 48)));
      e = f32x4.add(e, f32x4.mul(weight, v128.load(source, 64)));
      f = f32x4.add(f, f32x4.mul(weight, v128.load(source, 80)));
      g = f32x4.add(g, f32x4.mul(weight, v128.load(source, 96)));
      h = f32x4.add(h, f32x4.mul(weight, v128.load(source, 112)));
    }
    v128.store(out + at, a);
    v128.store(out + at, b, 16);
    v128.store(out + at, c, 32);
    v128.store(out + at, d, 48);
    v128.store(out + at, e, 64);
    v128.store(out + at, f, 80);
    v128.store(out + at, g, 96);
    v128.store(out + at, h, 112);
  }
}

/** Divides each score by its window's deviation. `sums` are the four planes, summed over windows. */
export function normalize(
  scores: usize,
  sums: usize,
  planeBytes: usize,
  pixels: f32,
  bytes: usize,
): void {
  const share = f32x4.splat(1 / pixels);
  // In a flat window the variance is only rounding error, and must not be divided by.
  const leastVariance = f32x4.splat(pixels);
  for (let at: usize = 0; at < bytes; at += 16) {
    const red = v128.load(sums + at);
    const green = v128.load(sums + at + planeBytes);
    const blue = v128.load(sums + at + planeBytes * 2);
    const squares = v128.load(sums + at + planeBytes * 3);
    const variance = f32x4.sub(squares, f32x4.mul(sumOfSquares(red, green, blue), share));
    const deviation = f32x4.sqrt(f32x4.pmax(variance, leastVariance));
    v128.store(scores + at, f32x4.div(v128.load(scores + at), deviation));
  }
}

/**
 * Lists the index of each score over `floor` that tops its eight neighbours, and returns how many.
 * Of equal neighbours the first counts. The scores must have a border of -1 all round.
 */
export function findPeaks(scores: usize, stride: usize, bytes: usize, floor: f32, out: usize): i32 {
  let count = 0;
  for (let at: usize = 0; at < bytes; at += 16) {
    const here = scores + at;
    const score = v128.load(here);
    if (!v128.any_true(f32x4.gt(score, f32x4.splat(floor)))) continue;

    const earlier = f32x4.pmax(highestOfThree(here - stride), v128.load(here - 4));
    const later = f32x4.pmax(highestOfThree(here + stride), v128.load(here + 4));
    const topsEarlier = f32x4.gt(score, f32x4.pmax(earlier, f32x4.splat(floor)));
    let lanes = i32x4.bitmask(v128.and(topsEarlier, f32x4.ge(score, later)));
    for (; lanes !== 0; lanes &= lanes - 1) {
      store<u32>(out + <usize>count * 4, <u32>(at >> 2) + ctz(lanes));
      count++;
    }
  }
  return count;
}

function highestOfThree(at: usize): v128 {
  return f32x4.pmax(v128.load(at), f32x4.pmax(v128.load(at - 4), v128.load(at + 4)));
}

/**
 * The exact zero-mean normalised cross-correlation at one place. For each four pixels, `template`
 * has 16 bytes of RGBA and 16 of mask. `stats` are five f64: its three means, its pixels, its norm.
 */
export function compareAt(
  image: usize,
  stride: usize,
  template: usize,
  rowBytes: usize,
  rows: usize,
  stats: usize,
): f64 {
  let cross: i64 = 0;
  let squares: i64 = 0;
  let sums = i32x4.splat(0);
  for (let y: usize = 0; y < rows; y++, image += stride) {
    // A row's products fit in 32 bits, and a whole template's do not.
    let rowCross = i32x4.splat(0);
    let rowSquares = rowCross;
    for (let at: usize = 0; at < rowBytes; at += 16, template += 32) {
      const pixels = v128.and(v128.load(image + at), v128.load(template, 16));
      const low = i16x8.extend_low_i8x16_u(pixels);
      const high = i16x8.extend_high_i8x16_u(pixels);
      rowCross = i32x4.add(rowCross, i32x4.dot_i16x8_s(low, v128.load8x8_u(template)));
      rowCross = i32x4.add(rowCross, i32x4.dot_i16x8_s(high, v128.load8x8_u(template, 8)));
      rowSquares = i32x4.add(rowSquares, i32x4.dot_i16x8_s(low, low));
      rowSquares = i32x4.add(rowSquares, i32x4.dot_i16x8_s(high, high));
      const pairs = i16x8.add(low, high);
      sums = i32x4.add(sums, i32x4.extend_low_i16x8_u(pairs));
      sums = i32x4.add(sums, i32x4.extend_high_i16x8_u(pairs));
    }
    cross += total(rowCross);
    squares += total(rowSquares);
  }

  const red = <f64>(<u32>i32x4.extract_lane(sums, 0));
  const green = <f64>(<u32>i32x4.extract_lane(sums, 1));
  const blue = <f64>(<u32>i32x4.extract_lane(sums, 2));
  const expected =
    red * load<f64>(stats) + green * load<f64>(stats, 8) + blue * load<f64>(stats, 16);
  const variance = <f64>squares - (red * red + green * green + blue * blue) / load<f64>(stats, 24);
  const norms = Math.sqrt(variance) * load<f64>(stats, 32);
  return variance > 0.25 && norms > 0 ? (<f64>cross - expected) / norms : 0;
}

function total(lanes: v128): i64 {
  const pairs = i64x2.add(i64x2.extend_low_i32x4_u(lanes), i64x2.extend_high_i32x4_u(lanes));
  return i64x2.extract_lane(pairs, 0) + i64x2.extract_lane(pairs, 1);
}
