import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { unstoppable } from '../../base/waiting.ts';
import { findServerJar } from './server-jar.ts';

const SHA256_OF_ABC = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

async function releaseServing(status, body) {
  const requests = vi.fn((_, response) => response.writeHead(status).end(body));
  const server = createServer(requests).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const release = { url: `http://127.0.0.1:${server.address().port}/`, sha256: SHA256_OF_ABC };
  return { requests, find: (settings) => findServerJar(settings, unstoppable(), release) };
}

it('downloads once, and again only when the copy is damaged', async () => {
  const { find, requests } = await releaseServing(200, 'abc');
  const settings = { cacheFolder: join(scratchFolder(), 'cache') };
  const jar = await find(settings);
  expect(await find(settings)).toBe(jar);
  expect(requests).toHaveBeenCalledOnce();
  writeFileSync(jar, 'ab');
  expect(readFileSync(await find(settings), 'utf8')).toBe('abc');
});

it.each([
  ['checksum is wrong', 200, '<html>'],
  ['HTTP 404', 404, '<html>'],
  ['over 2 MB', 200, Buffer.alloc(3_000_000)],
])('keeps nothing of a bad download: %s', async (reason, status, body) => {
  const { find } = await releaseServing(status, body);
  const cacheFolder = scratchFolder();
  await expect(find({ cacheFolder })).rejects.toThrow(new RegExp(`${reason}.*SCRCPY_SERVER_PATH`));
  expect(readdirSync(cacheFolder)).toEqual([]);
});

it('says why the connection failed', async () => {
  const { find, requests } = await releaseServing(200, 'abc');
  requests.mockImplementation(({ socket }) => socket.destroy());
  await expect(find({ cacheFolder: scratchFolder() })).rejects.toThrow(
    /other side closed|ECONNRESET/,
  );
});

it("takes the user's file as it is, and downloads nothing unasked", async () => {
  const { find, requests } = await releaseServing(200, 'abc');
  const file = join(scratchFolder({ jar: 'mine' }), 'jar');
  expect(await find({ file })).toBe(file);
  await expect(find({ file: `${file}2` })).rejects.toThrow('There is no scrcpy server at');
  await expect(find({})).rejects.toThrow('No scrcpy server is here');
  expect(requests).not.toHaveBeenCalled();
});
