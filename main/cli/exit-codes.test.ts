import { expect, it } from 'vitest';
import { worstExitCode } from './exit-codes.ts';

it.each([
  [[0, 0], 0],
  [[0, 4], 4],
  [[4, 1], 1],
  [[1, 3, 4], 3],
  [[3, 130], 130],
])('the worst of the exit codes %j is %i', (codes, worst) => {
  expect(worstExitCode(codes)).toBe(worst);
});
