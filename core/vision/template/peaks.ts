import type { ScoreMap } from './opencv.ts';

export interface Peak {
  x: number;
  y: number;
  score: number;
}

export function highestPeak({ scores, width }: ScoreMap): Peak {
  let best = 0;
  for (let at = 1; at < scores.length; at++) {
    if ((scores[at] ?? 0) > (scores[best] ?? 0)) best = at;
  }
  return { x: best % width, y: Math.floor(best / width), score: scores[best] ?? 0 };
}

/** The positions that score above `floor` and no less than any neighbour, best first. */
export function localPeaks({ scores, width, height }: ScoreMap, floor: number): Peak[] {
  const isPeak = (x: number, y: number, score: number): boolean => {
    for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        if ((scores[row * width + column] ?? 0) > score) return false;
      }
    }
    return true;
  };

  const peaks: Peak[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const score = scores[y * width + x] ?? 0;
      if (score > floor && isPeak(x, y, score)) peaks.push({ x, y, score });
    }
  }
  return peaks.sort((a, b) => b.score - a.score);
}
