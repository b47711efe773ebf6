import { distance, type Point, type Size } from '../../model/geometry.ts';
import type { GreyImage } from './orb.ts';

// Any four matches fit some homography. These checks tell a real one from a coincidence.

/** The cosine of a corner's angle: about 20° from square. */
const MOST_SKEW = 0.35;
const MOST_TAPER = 1.4;
const MOST_STRETCH = 1.6;
const MOST_ZOOM = 4;
const SAMPLES_A_SIDE = 48;
const LEAST_SHOWING = 0.5;

function project([a, b, c, d, e, f, g, h, i]: number[], [x, y]: Point): Point {
  const row = (p = 0, q = 0, r = 0): number => p * x + q * y + r;
  return [row(a, b, c) / row(g, h, i), row(d, e, f) / row(g, h, i)];
}

/** Clockwise from the top left. */
export function cornersOf(matrix: number[], { width, height }: Size): Point[] {
  const corners: Point[] = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  return corners.map((corner) => project(matrix, corner));
}

/** Finishes "the image would be …" for corners that no picture on a screen would have. */
export function flawOfShape(corners: Point[], { width, height }: Size): string | undefined {
  const cornerAt = (index: number): Point => corners[index % 4] ?? [NaN, NaN];
  const sides = corners.map((corner, index) => distance(corner, cornerAt(index + 1)));
  const turns = corners.map(([x0, y0], index) => {
    const [[x1, y1], [x2, y2]] = [cornerAt(index + 1), cornerAt(index + 2)];
    const lengths = (sides[index] ?? 0) * (sides[(index + 1) % 4] ?? 0);
    return {
      sine: ((x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)) / lengths,
      cosine: ((x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1)) / lengths,
    };
  });
  if (turns.every(({ sine }) => sine < 0)) return 'mirrored';
  if (!turns.every(({ sine }) => sine > 0)) return 'twisted';

  const [top = 0, right = 0, bottom = 0, left = 0] = sides;
  const ratio = (a: number, b: number): number => Math.max(a / b, b / a);
  const [across, down] = [(top + bottom) / 2 / width, (left + right) / 2 / height];
  const isSkewed = turns.some(({ cosine }) => Math.abs(cosine) > MOST_SKEW);
  const isTapered = Math.max(ratio(top, bottom), ratio(left, right)) > MOST_TAPER;
  if (isSkewed || isTapered || ratio(across, down) > MOST_STRETCH) return 'far from rectangular';
  return ratio(Math.sqrt(across * down), 1) > MOST_ZOOM ? 'of an unlikely size' : undefined;
}

/** The correlation of a template with what lies under its projection. 0 if that is mostly off screen. */
export function resemblance(
  template: GreyImage,
  mask: Uint8Array | null,
  image: GreyImage,
  matrix: number[],
): number {
  const step = Math.max(1, Math.sqrt(template.width * template.height) / SAMPLES_A_SIDE);
  let [tried, count, sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0, 0, 0];
  for (let y = step / 2; y < template.height; y += step) {
    for (let x = step / 2; x < template.width; x += step) {
      const at = Math.floor(y) * template.width + Math.floor(x);
      if (mask?.[at] === 0) continue;
      tried++;
      const [column, row] = project(matrix, [Math.floor(x), Math.floor(y)]);
      if (!(column >= 0 && column <= image.width - 1 && row >= 0 && row <= image.height - 1))
        continue;
      const a = template.data[at] ?? 0;
      const b = image.data[Math.round(row) * image.width + Math.round(column)] ?? 0;
      count++;
      sumA += a;
      sumB += b;
      squaresA += a * a;
      squaresB += b * b;
      products += a * b;
    }
  }
  const norms = Math.sqrt((squaresA - sumA ** 2 / count) * (squaresB - sumB ** 2 / count));
  return count >= LEAST_SHOWING * tried && norms > 0
    ? (products - (sumA * sumB) / count) / norms
    : 0;
}
