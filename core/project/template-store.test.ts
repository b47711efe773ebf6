import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { checkAssets } from './check-assets.ts';
import { TemplateStore } from './template-store.ts';

/** Eight rows of stripes. Its width tells it from the others. */
function image(width, format = 'png', { contrast = 255, alpha = 255 } = {}) {
  const pixels = Array.from({ length: width * 8 }, (_, at) => [0, (at % 2) * contrast, 0, alpha]);
  const raw = { width, height: 8, channels: 4 };
  return sharp(Buffer.from(pixels.flat()), { raw }).toFormat(format).toBuffer();
}

/** A red and a white pixel. */
const BMP = Buffer.from(
  '424d3e0000000000000036000000' +
    '28000000020000000100000001001800000000000800000000000000000000000000000000000000' +
    '0000ffffffff0000',
  'hex',
);

function storeWith(files) {
  const root = scratchFolder(files);
  return { root, lookup: new TemplateStore(join(root, 'art'), root).lookup };
}

it('tries extensions in order, and a subfolder in the templates before the project', async () => {
  const { root, lookup } = storeWith({
    'art/a.png': await image(10),
    'art/a.jpg': await image(12, 'jpeg'),
    'art/v1.2.webp': await image(14, 'webp'),
    'art/ui/b.png': await image(16),
    'ui/b.png': await image(18),
    'ui/c.png': await image(20),
  });
  const names = ['a', 'a.jpg', 'v1.2', 'ui/b', 'ui\\c', join(root, 'ui', 'b.png')];
  const found = await Promise.all(names.map(lookup));
  expect(found.map(({ name, picture }) => `${name} ${picture.width}`)).toEqual([
    'a 10',
    'a 12',
    'v1.2 14',
    'b 16',
    'c 20',
    'b 18',
  ]);
});

it('reads BMP', async () => {
  const { picture } = await storeWith({ 'art/a.bmp': BMP }).lookup('a');
  expect([...picture.data]).toEqual([255, 0, 0, 255, 255, 255, 255, 255]);
});

it('reads a file again only when it has changed', async () => {
  const { root, lookup } = storeWith({ 'art/a.png': await image(10) });
  expect(await lookup('a')).toBe(await lookup('a'));
  writeFileSync(join(root, 'art/a.png'), await image(300));
  expect((await lookup('a')).picture.width).toBe(300);
});

it.each([
  ['buton', 'Did you mean "button"?'],
  ['empty', 'is empty (0 bytes)'],
  ['text', 'is not a PNG'],
  ['flat', 'nearly one flat colour'],
  ['clear', 'wholly transparent'],
  ['button', 'smaller than the template'],
])('warns of the template %j', async (template, message) => {
  const { lookup } = storeWith({
    'art/button.png': await image(10),
    'art/empty.png': '',
    'art/text.png': 'hello',
    'art/flat.png': await image(8, 'png', { contrast: 4 }),
    'art/clear.png': await image(8, 'png', { alpha: 0 }),
  });
  const recognition = { type: 'template', template, roi: [0, 0, 9, 9], scales: [1] };
  const complaints = await checkAssets([{ recognition, path: [] }], { template: lookup });
  expect(complaints).toMatchObject([
    { severity: 'warning', message: expect.stringContaining(message) },
  ]);
  expect(complaints[0].message).toContain(template);
});
