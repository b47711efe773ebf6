import { expect, it, onTestFinished } from 'vitest';
import { decodeImage, encodeRgbaPng } from '../../core/vision/image-file.ts';

it.runIf(process.platform === 'linux')("uses sharp's WebAssembly build in Electron", async () => {
  process.versions.electron = '45.0.0';
  onTestFinished(() => {
    delete process.versions.electron;
  });
  await import('./portable-sharp.ts');

  const picture = { format: 'rgba', width: 1, height: 1, data: Uint8Array.of(10, 20, 30, 255) };
  const { data } = await decodeImage(await encodeRgbaPng(picture), 'dot.png');
  expect([...data]).toEqual([10, 20, 30, 255]);
  expect((await import('sharp')).default.versions).toHaveProperty('emscripten');
});
