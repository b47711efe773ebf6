import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchProject } from '../../testing/authoring.ts';

const boxOf = (classId) => `${classId} 0.500000 0.500000 0.200000 0.200000\n`;
const FILES = {
  'base/data.yaml': 'train: images/train\nval: images/val\nnames: [coin]',
  'base/images/train/cave_01.png': 'cave',
  'base/labels/train/cave_01.txt': boxOf(0),
  'base/images/val/shore_01.png': 'shore',
  'base/labels/val/shore_01.txt': boxOf(0),
  'new/shore_02.jpg': 'more shore',
  'new/shore_02.txt': Buffer.from(`\ufeff${boxOf(1)}`, 'utf16le'),
  'new/shore_03.jpg': 'bare shore',
  'new/shore_03.txt': '',
  'new/unlabelled.png': '',
};

async function merging(files = {}) {
  const { root, call, text } = await scratchProject({ ...FILES, ...files });
  const merge = ({ out = 'set', ...rest } = {}) =>
    call('train.merge', {
      base: join(root, 'base'),
      new_images: join(root, 'new'),
      new_labels: join(root, 'new'),
      new_classes: ['gem', 'coin'],
      out: join(root, out),
      ...rest,
    });
  return { merge, text, list: (folder) => readdirSync(join(root, folder)) };
}

describe('train.merge', () => {
  it("keeps the base's ids and sides, and says what is thin", async () => {
    const { merge, text, list } = await merging();
    const { frames, warnings } = await merge();
    expect(list('set/images/train')).toEqual(['cave_01.png', 'shore_03.jpg']);
    expect(list('set/images/val')).toEqual(['shore_01.png', 'shore_02.jpg']);
    expect(text('set/labels/val/shore_02.txt')).toBe(boxOf(1));
    expect(text('set/data.yaml')).toContain('0: coin\n  1: gem\n');
    expect(frames).toEqual({ train: 2, val: 2, negative: 1 });
    expect(warnings.join('\n')).toMatch(/unlabelled.png has no label[^]*"gem" has fewer than 10/);
  });

  it('writes nothing when a label is invalid', async () => {
    const { merge, list } = await merging({ 'new/shore_03.txt': boxOf(2) });
    await expect(merge()).rejects.toThrow(/shore_03.txt:1: There is no class 2/);
    expect(list('.')).toEqual(['base', 'new', 'outputs']);
  });

  it('needs a prefix for a name that the base has', async () => {
    const { merge, list } = await merging({ 'new/cave_01.png': '', 'new/cave_01.txt': '' });
    await expect(merge()).rejects.toThrow('--new-prefix');
    await merge({ new_prefix: 'v2-' });
    expect(list('set/images/train')).toContain('v2-cave_01.png');
  });

  it('replaces a data set that Explorer has left its files in', async () => {
    const { merge, list } = await merging({
      'set/data.yaml': '',
      'set/Thumbs.db': '',
      'set/desktop.ini': '',
    });
    await merge({ force: true });
    expect(list('set')).toEqual(['data.yaml', 'images', 'labels']);
  });

  it('replaces only a data set that it does not read, and only by force', async () => {
    const { merge, list } = await merging({ 'mine/data.yaml': '', 'mine/notes.txt': '' });
    await merge();
    await expect(merge()).rejects.toThrow('--force');
    await expect(merge({ out: 'base', force: true })).rejects.toThrow('what is being merged');
    await expect(merge({ out: 'mine', force: true })).rejects.toThrow('more than a data set');
    await merge({ force: true, new_prefix: 'x' });
    expect(list('set/labels/train')).not.toContain('shore_03.txt');
    expect(list('.')).toEqual(['base', 'mine', 'new', 'outputs', 'set']);
  });
});
