import { expect, it, vi } from 'vitest';
import { unstoppable } from '../../base/waiting.ts';
import { Stream } from './stream.ts';

it("keeps the display's size, but not a failure to read it", async () => {
  const naturalSize = vi
    .fn(async () => ({ width: 1080, height: 2340 }))
    .mockRejectedValueOnce(new Error('timed out'));
  const stream = new Stream({ link: { ended: unstoppable() } }, { naturalSize }, null);
  const video = { width: 1280, height: 592 };

  await expect(stream.displayOf(video)).rejects.toThrow('timed out');
  expect(await stream.displayOf(video)).toEqual({ width: 2340, height: 1080 });
  await stream.displayOf(video);
  expect(naturalSize).toHaveBeenCalledTimes(2);
});
