import { fromRgba, halved, partOf, type Surface, toRgba } from '../kernels/surface.ts';
import { OPAQUE, type Pattern, patternOf, scoreAt } from './pattern.ts';

/** The image and the pattern, both shrunk by the same power of two. */
export interface Level {
  image: Surface;
  pattern: Pattern;
  /** What a perfect match still scores here, when it falls between this level's pixels. */
  fidelity: number;
  /** A sample of the pattern's pixels, where scoring every position with all would take seconds. */
  sample?: Pattern;
}

/** A pattern must keep this much to still be told apart. */
const LEAST_SIDE = 3;
const LEAST_PIXELS = 30;
const LEAST_FIDELITY = 0.5;
/** Positions times pixels. Below this, scoring every position costs less than a millisecond. */
const CHEAP_WORK = 2e6;
/** Above this it takes seconds, so a level that is less sure must do. */
const UNBEARABLE_WORK = 5e8;
const SAMPLE_PIXELS = 150;

/** An image at ever smaller sizes, each made when it is first needed. */
export class Pyramid {
  readonly #images: Surface[];

  constructor(readonly base: Surface) {
    this.#images = [base];
  }

  /** The levels on which to seek a template, from the coarsest that can be trusted to full size. */
  levelsFor(template: Surface): [coarsest: Level, ...finer: Level[]] {
    const levels: [Level, ...Level[]] = [
      { image: this.base, pattern: patternOf(template), fidelity: 1 },
    ];
    for (let work = workOf(levels[0]); work > CHEAP_WORK; work = workOf(levels[0])) {
      const { surface } = levels[0].pattern;
      const pattern = patternOf(halved(surface));
      const isEnough = Math.min(pattern.width, pattern.height) >= LEAST_SIDE && pattern.norm > 0;
      if (!isEnough || pattern.opaque < LEAST_PIXELS) break;
      const fidelity = fidelityOf(surface);
      if (fidelity < LEAST_FIDELITY && work < UNBEARABLE_WORK) break;
      levels.unshift({ image: this.#imageAt(levels.length), pattern, fidelity });
    }
    if (workOf(levels[0]) > UNBEARABLE_WORK) levels[0].sample = sampleOf(levels[0].pattern);
    return levels;
  }

  #imageAt(depth: number): Surface {
    return (this.#images[depth] ??= halved(this.#imageAt(depth - 1)));
  }
}

/** For thin outlines, of which shrinking leaves nothing. */
function sampleOf({ surface, opaque }: Pattern): Pattern {
  const picture = toRgba(surface);
  const step = Math.ceil(opaque / SAMPLE_PIXELS);
  for (let at = 3, seen = 0; at < picture.data.length; at += 4) {
    if (picture.data[at] === OPAQUE && seen++ % step !== 0) picture.data[at] = 0;
  }
  return patternOf(fromRgba(picture));
}

function workOf({ image, pattern }: Level): number {
  return (image.width - pattern.width + 1) * (image.height - pattern.height + 1) * pattern.opaque;
}

/** Halves a template on both grids, and compares the two. Fine detail does not survive that. */
function fidelityOf(surface: Surface): number {
  const { width, height } = surface;
  const aligned = halved(surface);
  const shifted = patternOf(halved(partOf(surface, [1, 1, width - 1, height - 1])));
  return Math.max(...[0, 1].flatMap((y) => [0, 1].map((x) => scoreAt(aligned, shifted, x, y))));
}
