import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { ReplayCacheFile } from './replay-cache-file.ts';

const PLACE = { bbox: [0, 0, 20, 10], center: [10, 5], text: '购买', screen: [720, 1280], ts: 1 };
const STORED = { schema_version: 1, 'phone|shop|Buy': PLACE };
const TEXT = JSON.stringify(STORED, null, 2);

const pathHolding = (content) => join(scratchFolder({ 'replay.json': content }), 'replay.json');
const open = (path, device = 'phone') => new ReplayCacheFile(path).open(device, 'shop');

async function remember(path, device) {
  const cache = await open(path, device);
  cache.set('Buy', PLACE);
  await cache.save();
}

describe('ReplayCacheFile', () => {
  it('stores a version, and places by device, task and node', async () => {
    const path = join(scratchFolder(), 'cache', 'replay.json');
    await remember(path);
    expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(STORED);
    expect((await open(path)).get('Buy')).toEqual(PLACE);
    expect((await open(path, 'tablet')).get('Buy')).toBeUndefined();
  });

  it('replaces the file, rather than writing into it', async () => {
    const path = pathHolding(TEXT);
    const before = statSync(path).ino;
    await remember(path, 'tablet');
    expect(statSync(path).ino).not.toBe(before);
    expect(readdirSync(dirname(path))).toEqual(['replay.json']);
  });

  it('loses nothing when writers that share only the file save at once', async () => {
    const path = pathHolding(TEXT);
    await Promise.all(['a', 'b', 'c', 'd'].map((device) => remember(path, device)));
    expect(await new ReplayCacheFile(path).count()).toBe(5);
  });

  it.each([
    ['a BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['no version', { 'phone|shop|Buy': PLACE }],
    ['a damaged neighbour', { ...STORED, 'phone|shop|Sell': { bbox: 'here' } }],
  ])('reads a file with %s', async (_, content) => {
    expect((await open(pathHolding(content))).get('Buy')).toEqual(PLACE);
  });

  it.each([
    ['cut short', TEXT.slice(0, 60)],
    ['empty', ''],
    ['a list', [PLACE]],
    ['not text', Uint8Array.of(0xc3, 0x28, 0xff)],
    ['of a later version', { ...STORED, schema_version: 2 }],
  ])('takes a file that is %s as empty, and starts again', async (_, content) => {
    const path = pathHolding(content);
    expect((await open(path)).get('Buy')).toBeUndefined();
    await remember(path);
    expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(STORED);
  });

  it('says how many entries it has cleared', async () => {
    const file = new ReplayCacheFile(pathHolding(TEXT));
    expect([await file.clear(), await file.count()]).toEqual([1, 0]);
  });
});
