import { type Raster, standardDeviation } from '../pixels.ts';

export interface Blankness {
  deviation: number;
  /** A logo in the middle of a black screen, which is flat enough to pass for blank. */
  isSplash: boolean;
}

const SPLASH = {
  box: [0.2, 0.4, 0.8, 0.66],
  mostMean: 18,
  bright: { level: 150, share: 0.01 },
  lit: { level: 61, share: 0.03 },
} as const;

export function blanknessOf(grey: Raster): Blankness {
  const { data, width, height } = grey;
  const [x1, y1, x2, y2] = SPLASH.box;
  const middle = new Uint32Array(256);
  for (let y = Math.floor(y1 * height); y < y2 * height; y++) {
    for (const level of data.subarray(y * width + x1 * width, y * width + x2 * width)) {
      middle[level] = (middle[level] ?? 0) + 1;
    }
  }
  const countFrom = (level: number): number => middle.subarray(level).reduce((a, b) => a + b, 0);
  const reaches = ({ level, share }: { level: number; share: number }): boolean =>
    countFrom(level) >= share * countFrom(0);
  const isDark = (): boolean => data.reduce((a, b) => a + b, 0) / data.length <= SPLASH.mostMean;
  return {
    deviation: standardDeviation(grey),
    isSplash: reaches(SPLASH.bright) && reaches(SPLASH.lit) && isDark(),
  };
}
