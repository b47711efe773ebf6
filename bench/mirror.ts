import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { decodeMessage, encodeMessage, SOCKET_PATH } from '../core/model/wire.ts';
import { type ServedPage, withServedPage } from '../testing/served-page.ts';
import { judge } from './support/figures.ts';

// Runs a task that keeps reading the demo game's animated lobby, with the workbench open on it.

const DEVICE = 'sim';
const LOBBY_LOOKS = 40;
const TARGET_SHARE = 0.95;
const TARGET_BLOCK_MS = 50;
const RUN_TIMEOUT_MS = 300_000;

/** Loaded into the host. Each message is answered with the longest block since the last one. */
const HOST_PROBE = `
  import { monitorEventLoopDelay } from 'node:perf_hooks';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    process.on('message', () => {
      process.send(delay.max / 1e6);
      delay.reset();
    });
  }`;

/** Loaded into the page. It counts the video frames drawn, and the longest gap between timers. */
const PAGE_PROBE = `
  window.probe = { drawn: 0, blockMs: 0 };
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    if (image instanceof VideoFrame) probe.drawn++;
    drawImage.call(this, image, ...place);
  };
  let last = performance.now();
  setInterval(() => {
    probe.blockMs = Math.max(probe.blockMs, performance.now() - last);
    last = performance.now();
  }, 4);`;

const pageProbeSchema = z.object({ drawn: z.number(), blockMs: z.number() });
const videoSchema = z.object({ update: z.object({ pictures: z.array(z.unknown()) }) });
const runSchema = z.object({
  update: z.object({ events: z.array(z.object({ status: z.string().optional() })) }),
});

function lobbyTask(): object {
  const see = (expected: string): object => ({ type: 'ocr', expected, roi: [100, 700, 620, 1280] });
  const nodes: Record<string, object> = {
    Lobby: {
      recognition: see('Collect'),
      action: { type: 'click', target: 'recognized' },
      next: ['Look 1'],
    },
  };
  for (let look = 1; look <= LOBBY_LOOKS; look++) {
    const next = look < LOBBY_LOOKS ? [`Look ${look + 1}`] : [];
    const action = { type: 'none' };
    nodes[`Look ${look}`] = { recognition: see('Shop'), action, next, post_delay_ms: 200 };
  }
  return {
    entry: 'Start the game',
    params: { name: 'Juniper' },
    includes: ['common/boot.json'],
    nodes,
  };
}

async function longestHostBlock(host: ChildProcess): Promise<number> {
  host.send('measure');
  return z
    .tuple([z.number()])
    .rest(z.unknown())
    .parse(await once(host, 'message'))[0];
}

/** A second viewer, which draws nothing and so drops nothing. It also hears how the run ends. */
async function listenBeside(page: Page): Promise<{ frames: number; ended: Promise<string> }> {
  const { origin, host } = new URL(page.url());
  const cookies = await page.context().cookies();
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  const socket = new WebSocket(`ws://${host}${SOCKET_PATH}`, { origin, headers: { cookie } });
  let end = (_status: string): void => {};
  const heard = { frames: 0, ended: new Promise<string>((resolve) => (end = resolve)) };
  setTimeout(() => end('unfinished'), RUN_TIMEOUT_MS).unref();

  socket.on('message', (bytes: Buffer) => {
    const message = decodeMessage(bytes);
    const id = z.object({ id: z.int() }).safeParse(message).data?.id;
    if (id !== undefined) socket.send(encodeMessage({ kind: 'ack', id }));
    heard.frames += videoSchema.safeParse(message).data?.update.pictures.length ?? 0;
    const status = runSchema.safeParse(message).data?.update.events.at(-1)?.status;
    if (status) end(status);
  });
  await once(socket, 'open');
  const input = { device_id: DEVICE };
  socket.send(encodeMessage({ kind: 'call', id: 1, name: 'mirror.watch', input }));
  socket.send(encodeMessage({ kind: 'call', id: 2, name: 'run.watch', input: {} }));
  while (heard.frames === 0) await once(socket, 'message');
  return heard;
}

async function measure({ page, url, host }: ServedPage): Promise<boolean> {
  await page.addInitScript(PAGE_PROBE);
  await page.goto(url);
  await page.getByRole('application', { name: 'Phone screen' }).waitFor({ timeout: 60_000 });
  const heard = await listenBeside(page);

  await longestHostBlock(host);
  await page.evaluate('probe = { drawn: 0, blockMs: 0 }');
  heard.frames = 0;
  const startedAt = performance.now();
  await page.keyboard.press('Control+Enter');
  const status = await heard.ended;

  const { drawn, blockMs } = pageProbeSchema.parse(await page.evaluate('probe'));
  const { frames } = heard;
  const seconds = (performance.now() - startedAt) / 1000;
  const hostMs = await longestHostBlock(host);
  const rate = (count: number): string => `${(count / seconds).toFixed(1)} fps (${count} frames)`;
  console.log(`A run of ${seconds.toFixed(1)} s, ${status}. Still screens send no frames.`);
  console.log(`  stream ${rate(frames)}, drawn ${rate(drawn)}`);
  console.log(`  longest block: host ${hostMs.toFixed(0)} ms, page ${blockMs.toFixed(0)} ms`);
  const keepsUp = status === 'completed' && drawn >= TARGET_SHARE * frames;
  return keepsUp && Math.max(hostMs, blockMs) <= TARGET_BLOCK_MS;
}

// The workbench opens a task of this name first.
const tasks = { smoke: lobbyTask() };
await withServedPage({ tasks, device: DEVICE, hostProbe: HOST_PROBE }, async (served) => {
  const isMet = await measure(served);
  const target = `${TARGET_SHARE * 100}% of frames drawn, no block over ${TARGET_BLOCK_MS} ms`;
  judge(`Target (${target})`, isMet);
});
