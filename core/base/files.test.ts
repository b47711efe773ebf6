import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { readBytes, readText, writeAtomically } from './files.ts';

const TEXT = '{ "领取": "é 💗" }\r\n';
const fileOf = (bytes) => join(scratchFolder({ file: bytes }), 'file');

describe('readText', () => {
  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16 LE', Buffer.from(TEXT, 'utf16le')],
    ['UTF-16 LE with a BOM', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(TEXT, 'utf16le').swap16()],
    ['UTF-16 BE with a BOM', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ])('reads %s', async (_, bytes) => {
    expect(await readText(fileOf(bytes))).toBe(TEXT);
  });

  it('refuses a legacy code page rather than guess at it', async () => {
    const gbk = Buffer.from('22c1ecc8a122', 'hex');
    await expect(readText(fileOf(gbk))).rejects.toThrow('Save it again as UTF-8');
  });
});

it('says why a file cannot be read', async () => {
  const folder = scratchFolder({ big: Buffer.alloc(1024 * 1024 + 1) });
  await expect(readBytes(join(folder, 'none'), 1)).rejects.toThrow('none does not exist');
  await expect(readBytes(folder, 1)).rejects.toThrow('is not a file');
  await expect(readBytes(join(folder, 'big'), 1)).rejects.toThrow('over the limit of 1 MB');
});

describe('writeAtomically', () => {
  it('makes folders, and leaves one whole file after writes that race', async () => {
    const folder = join(scratchFolder(), 'a', 'b');
    const versions = ['x', 'y', 'z'].map((letter) => letter.repeat(200_000));
    await Promise.all(versions.map((text) => writeAtomically(join(folder, 'file'), text)));
    expect(versions).toContain(readFileSync(join(folder, 'file'), 'utf8'));
    expect(readdirSync(folder)).toEqual(['file']);
  });

  it('explains a failure, and leaves nothing behind', async () => {
    const folder = scratchFolder({ 'taken/file': 'kept' });
    await expect(writeAtomically(join(folder, 'taken'), '')).rejects.toThrow('it is a folder');
    await expect(writeAtomically(join(folder, 'taken/file/x'), '')).rejects.toThrow('is a file');
    expect(readdirSync(folder)).toEqual(['taken']);
  });
});
