import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Backend } from '../../core/commands/connection/backend.ts';
import { decodeMessage, MAX_MESSAGE_BYTES } from '../../core/model/wire.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { playSuite } from '../../testing/scripted-suite.ts';
import { startServer } from './server.ts';

const RUN = '20260102/手机 1/030405_abcdef';
const RUN_URL = encodeURI(`/runs/${RUN}`);

async function start(files = {}) {
  const project = scratchFolder({
    'private.txt': 'not a run file',
    [`outputs/findings/${RUN}/clip.mp4`]: '0123456789',
    ...files,
  });
  vi.stubEnv('PLAYPROOF_SETTINGS', join(scratchFolder(), 'settings.json'));
  const backend = await Backend.open({ project });
  const server = await startServer(backend, [0]);
  onTestFinished(() => backend.close().then(() => server.close()));

  const { port, origin } = new URL(server.url);
  const entry = await fetch(server.url, { redirect: 'manual' });
  const cookie = entry.headers.get('set-cookie').split(';')[0];
  const ask = async (path, headers) => {
    const request = get({ host: '127.0.0.1', port, path, headers: { cookie, ...headers } });
    const [response] = await once(request, 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const dial = (headers) =>
    new WebSocket(`ws://127.0.0.1:${port}/socket`, { headers: { cookie, origin, ...headers } });
  return { project, backend, port: Number(port), ask, dial };
}

it('serves only a local page that holds the token', async () => {
  const { ask } = await start();
  const clip = `${RUN_URL}/clip.mp4`;
  expect((await ask(clip)).headers['content-security-policy']).toMatch(/^sandbox /);
  expect(await ask(`${clip}?token=old`, { cookie: '' })).toMatchObject({
    status: 401,
    body: expect.stringContaining('Open the whole address'),
  });
  expect((await ask(clip, { host: 'elsewhere.test' })).status).toBe(403);
  expect((await ask(clip, { origin: 'http://127.0.0.1:1' })).status).toBe(403);
});

it("gives a sandboxed report a key to its own run's files, and to nothing else", async () => {
  const { ask } = await start();
  const page = await ask(`${RUN_URL}/report.html`, { 'sec-fetch-mode': 'navigate' });
  const keyed = page.headers.location.replace('/report.html', '');
  const sandboxed = { cookie: '', origin: 'null' };
  expect((await ask(`${keyed}/clip.mp4`, sandboxed)).body).toBe('0123456789');

  const refused = [
    await ask(`${keyed.replace('abcdef', 'fedcba')}/clip.mp4`, sandboxed),
    await ask(`${keyed}/..%2F030405_fedcba%2Fclip.mp4`, sandboxed),
    await ask(`${keyed}/clip.mp4`, { ...sandboxed, host: 'elsewhere.test' }),
    await ask(`${keyed}/clip.mp4`, { cookie: '', origin: 'http://127.0.0.1:1' }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
});

it("lets a suite's index lead to the reports that it lists, and to nothing else", async () => {
  const suite = '20260102/手机 1/030400_123456_suite';
  const report = { ...(await playSuite([])), schema_version: 1, suite_id: '030400_123456_suite' };
  report.cases[0].report_html_path = '../030405_abcdef/report.html';
  const { ask } = await start({ [`outputs/findings/${suite}/suite.json`]: report });
  const index = await ask(encodeURI(`/runs/${suite}/index.html`), { 'sec-fetch-mode': 'navigate' });
  const [key] = index.headers.location.split('/runs/');
  const sandboxed = { cookie: '', origin: 'null' };

  const link = await ask(`${key}${RUN_URL}/report.html`, sandboxed);
  const clip = link.headers.location.replace('report.html', 'clip.mp4');
  expect((await ask(clip, sandboxed)).body).toBe('0123456789');

  const refused = [
    await ask(`${key}${RUN_URL.replace('abcdef', 'fedcba')}/report.html`, sandboxed),
    await ask(`${key.replace('/keyed/', '/keyed/x')}${RUN_URL}/report.html`, sandboxed),
    await ask(`${key}${RUN_URL}/%E0.html`, sandboxed),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403]);
});

it('guards the socket in the same way, and limits its messages', async () => {
  const { dial, project } = await start();
  expect((await once(dial({ cookie: '' }), 'close'))[0]).toBe(4401);
  expect((await once(dial({ origin: 'null' }), 'error'))[0].message).toContain('403');

  const socket = dial().on('error', () => {});
  expect(decodeMessage((await once(socket, 'message'))[0])).toEqual({ kind: 'hello', project });
  socket.send(new Uint8Array(MAX_MESSAGE_BYTES + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
});

it.each([
  ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
  ['bytes=7-', 206, '789', 'bytes 7-9/10'],
  ['bytes=-2', 206, '89', 'bytes 8-9/10'],
  ['bytes=8-99', 206, '89', 'bytes 8-9/10'],
  ['bytes=10-', 416, '', 'bytes */10'],
  ['lines=1', 200, '0123456789', undefined],
])('answers the range %s', async (range, ...expected) => {
  const { status, body, headers } = await (await start()).ask(`${RUN_URL}/clip.mp4`, { range });
  expect([status, body, headers['content-range']]).toEqual(expected);
});

it('keeps to its folders', async () => {
  const { ask, project } = await start();
  const outside = scratchFolder({ 'private.txt': 'not a run file' });
  // Windows lets anybody make a junction, but not a link to a file.
  symlinkSync(outside, join(project, 'outputs/findings', RUN, 'link'), 'junction');
  const climbs = ['..%2F', '..%5C'].map((up) => `${up.repeat(5)}private.txt`);
  for (const name of [...climbs, 'link/private.txt', '%', '%00']) {
    expect((await ask(`${RUN_URL}/${name}`)).status).toBe(404);
  }
  expect((await ask('/..%2Fcli.js')).status).toBe(404);
});

it('says that a port is busy, or takes the next that it is offered', async () => {
  const { backend, port } = await start();
  await expect(startServer(backend, [port])).rejects.toThrow(`Port ${port} is in use`);
  const second = await startServer(backend, [port, 0]);
  second.close();
  expect(second.url).not.toContain(`:${port}/`);
});
