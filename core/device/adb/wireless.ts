import { systemClock } from '../../base/clock.ts';
import { hasCode, PlayproofError } from '../../base/errors.ts';
import { abortable, sleep, withDeadline } from '../../base/waiting.ts';
import type { Link } from '../link.ts';
import { shapes } from '../shell/command-shapes.ts';
import { Shell } from '../shell/shell.ts';
import type { AdbServer } from './adb-server.ts';
import { isForPairing, listAnnounced } from './discovery.ts';
import { HOST } from './request-shapes.ts';
import { SocketReader } from './socket-reader.ts';

export interface WirelessReply {
  ok: boolean;
  address: string;
  message: string;
}

export const DEFAULT_PORT = 5555;
/** adbd takes a few seconds to restart. */
const RESTART = { tries: 10, gapMs: 500 };
const LONGEST_REPLY = 1024;
const ADDRESS = new RegExp(String.raw`^(${HOST})(?::(\d{1,5}))?$`, 'i');

/** `host:port`, checked so that nothing else can ride along in an adb request. */
export function normalizeAddress(text: string, defaultPort?: number): string {
  const [, host, written] = ADDRESS.exec(text.trim()) ?? [];
  const port = written === undefined ? defaultPort : Number(written);
  if (host && port && port <= 65_535) return `${host}:${port}`;
  const message = `"${text}" is not an address. Write it as the phone shows it: 192.168.1.20:37015.`;
  throw new PlayproofError('bad-argument', message);
}

export function hostOf(text: string): string {
  return normalizeAddress(text, DEFAULT_PORT).replace(/:\d+$/, '');
}

export function connectWireless(
  adb: AdbServer,
  target: string,
  signal: AbortSignal,
): Promise<WirelessReply> {
  const address = normalizeAddress(target, DEFAULT_PORT);
  return replyOf(address, adb.ask(`host:connect:${address}`, signal), /^(already )?connected to/);
}

/** Where that port no longer answers, the one that its host announces is tried. */
export async function connectWhereverItIs(
  adb: AdbServer,
  target: string,
  signal: AbortSignal,
): Promise<WirelessReply> {
  const reply = await connectWireless(adb, target, signal);
  if (reply.ok) return reply;
  const announced = await listAnnounced(adb, signal);
  const moved = announced.find((each) => each.host === hostOf(target) && !isForPairing(each));
  return moved ? connectWireless(adb, `${moved.host}:${moved.port}`, signal) : reply;
}

export async function connectOnceUp(
  adb: AdbServer,
  address: string,
  signal: AbortSignal,
): Promise<WirelessReply> {
  for (let attempt = 1; ; attempt++) {
    await sleep(systemClock, RESTART.gapMs, signal);
    const reply = await connectWireless(adb, address, signal);
    if (attempt === RESTART.tries || !/refused/i.test(reply.message)) return reply;
  }
}

export async function wifiAddressOf(
  shell: Shell,
  signal: AbortSignal,
): Promise<string | undefined> {
  return /\binet (\d+(?:\.\d+){3})/.exec(await shell.text(shapes.wifiAddress(), signal))?.[1];
}

/** Restarts a device's adbd on a port. The address is null where the device is on no Wi-Fi. */
export async function listenOnTcp(
  adb: AdbServer,
  link: Link,
  port: number,
  signal: AbortSignal,
): Promise<Omit<WirelessReply, 'address'> & { address: string | null }> {
  // It is asked first, since the device goes away for a moment afterwards.
  const host = await wifiAddressOf(new Shell(adb, link), signal);
  const said = await askToListen(adb, link.serial, port, signal);
  const address = host ? `${host}:${port}` : null;
  if (!said.startsWith('restarting in TCP mode'))
    return { ok: false, address, message: `${link.serial} refused: ${said}` };
  const where = address
    ? `at ${address}.`
    : `on port ${port}, but has no Wi-Fi address. Turn its Wi-Fi on.`;
  return { ok: true, address, message: `${link.serial} listens ${where}` };
}

function askToListen(
  adb: AdbServer,
  serial: string,
  port: number,
  signal: AbortSignal,
): Promise<string> {
  const ms = adb.settings.timeoutMs;
  const error = (): Error =>
    new PlayproofError(
      'device-timeout',
      `${serial} did not answer the switch to Wi-Fi within ${ms / 1000} s. Plug it in again, and retry.`,
    );
  return withDeadline({ ms, signal, error }, async (bounded) => {
    const socket = await adb.openService(serial, `tcpip:${port}`, bounded);
    try {
      const reply = await abortable(new SocketReader(socket).readAll(LONGEST_REPLY), bounded);
      return reply?.toString().trim() ?? '';
    } finally {
      socket.destroy();
    }
  });
}

/** Without a target, disconnects every wireless device. */
export function disconnectWireless(
  adb: AdbServer,
  target: string | undefined,
  signal: AbortSignal,
): Promise<WirelessReply> {
  const address = target === undefined ? '' : normalizeAddress(target, DEFAULT_PORT);
  return replyOf(address, adb.ask(`host:disconnect:${address}`, signal), /^disconnected/);
}

/** `target` is the pairing address of Android 11 and later, whose port is not the connect port. */
export function pairWireless(
  adb: AdbServer,
  target: string,
  code: string,
  signal: AbortSignal,
): Promise<WirelessReply> {
  const address = normalizeAddress(target);
  if (!/^\d{6}$/.test(code)) {
    throw new PlayproofError('bad-argument', 'The pairing code is the six digits on the phone.');
  }
  const reply = adb.ask(`host:pair:${code}:${address}`, signal, `host:pair:******:${address}`);
  return replyOf(address, reply, /^Successfully paired/);
}

/** adb answers OKAY also when it has failed, so only the text tells. */
async function replyOf(
  address: string,
  reply: Promise<string>,
  success: RegExp,
): Promise<WirelessReply> {
  try {
    const message = (await reply).trim();
    return { ok: success.test(message), address, message };
  } catch (error) {
    if (!hasCode(error, 'device-failed')) throw error;
    return { ok: false, address, message: error.message };
  }
}
