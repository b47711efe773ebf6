import { expect, it } from 'vitest';
import { scaleBox, screenScale, uniformFactor } from './geometry.ts';

it.each([
  [undefined, 1920, 1080, [100, 100, 200, 200], 1],
  [[1280, 720], 2560, 1080, [200, 150, 400, 300], 1.5],
  [[1280, 720], 1080, 2560, [150, 200, 300, 400], 1.5],
  [[1280, 720], 640, 720, [89, 56, 178, 113], 0.5625],
])('scales a task drawn at %j to %i×%i', (drawnAt, width, height, box, templateFactor) => {
  const scale = screenScale(drawnAt, { width, height });
  expect(scaleBox([100, 100, 200, 200], scale)).toEqual(box);
  expect(uniformFactor(scale)).toBe(templateFactor);
});
