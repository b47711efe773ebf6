import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { decodeImage } from './image-file.ts';

it('tells an image that is too large from one that is damaged', async () => {
  const create = { width: 64, height: 64, channels: 3, background: 'red' };
  const png = await sharp({ create }).png().toBuffer();
  await expect(decodeImage(png.subarray(0, 40), 'a.png')).rejects.toThrow('is damaged');

  // Only the header is read, so only the header need be large.
  png.writeUInt32BE(9000, 16);
  png.writeUInt32BE(8000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  await expect(decodeImage(png, 'a.png')).rejects.toThrow(/a\.png is 9000×8000.*Shrink/);
});
