import { expect, it, vi } from 'vitest';
import { despiteScanners } from './despite-scanners.ts';

const failingOnce = (code) =>
  vi
    .fn()
    .mockRejectedValueOnce(Object.assign(new Error(code), { code }))
    .mockResolvedValue('done');

it('tries again on Windows where a file is in use', async () => {
  expect(await despiteScanners(failingOnce('EPERM'), 'win32')).toBe('done');
});

it.each([
  ['ENOSPC', 'win32'],
  ['EPERM', 'linux'],
])('gives up at once on %s on %s', async (code, platform) => {
  await expect(despiteScanners(failingOnce(code), platform)).rejects.toThrow(code);
});
