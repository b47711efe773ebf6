import { expect, it } from 'vitest';
import { listVersions } from './bug.ts';

it('names only builds that showed the bug', () => {
  expect(listVersions(['1.1', '1.3'])).toBe('1.1, 1.3');
  expect(listVersions(['1', '2', '4', '5', '7'])).toBe('4, 5, 7 +2');
});
