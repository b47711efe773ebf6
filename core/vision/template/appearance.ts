import type { RgbaPicture } from '../picture.ts';
import { luma } from '../pixels.ts';

// Correlation is blind to brightness, contrast and saturation, so a button behind a dialog, or a
// disabled one, still scores near 1. These measures tell them from the live button.

export interface Appearance {
  mean: number;
  deviation: number;
  chroma: number;
}

export type Discolouring = 'dimmed' | 'washed out' | 'greyed';

const COLOURFUL_CHROMA = 20;

export function lookOf({ data, width, height }: RgbaPicture, mask: Uint8Array | null): Appearance {
  let count = 0;
  let sum = 0;
  let squares = 0;
  let chroma = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (mask?.[pixel] === 0) continue;
    const red = data[pixel * 4] ?? 0;
    const green = data[pixel * 4 + 1] ?? 0;
    const blue = data[pixel * 4 + 2] ?? 0;
    const grey = luma(red, green, blue);
    count++;
    sum += grey;
    squares += grey * grey;
    chroma += Math.max(red, green, blue) - Math.min(red, green, blue);
  }
  const mean = sum / count;
  const deviation = Math.sqrt(Math.max(0, squares / count - mean * mean));
  return { mean, deviation, chroma: chroma / count };
}

export function discolouring(
  seen: Appearance,
  template: Appearance,
  ignoreColour: boolean,
): Discolouring | undefined {
  const contrast = seen.deviation / template.deviation;
  if (seen.mean < 0.8 * template.mean && contrast < 0.8) return 'dimmed';
  if (contrast < 0.5) return 'washed out';
  const isColourful = !ignoreColour && template.chroma >= COLOURFUL_CHROMA;
  return isColourful && seen.chroma < 0.5 * template.chroma ? 'greyed' : undefined;
}
