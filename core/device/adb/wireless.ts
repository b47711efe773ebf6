import { hasCode, PlayproofError } from '../../base/errors.ts';
import type { AdbServer } from './adb-server.ts';

export interface WirelessReply {
  ok: boolean;
  address: string;
  message: string;
}

const DEFAULT_PORT = 5555;
const ADDRESS = /^([a-z\d][\w.-]*|\[[\da-f:.]+(?:%\w+)?\])(?::(\d{1,5}))?$/i;

/** `host:port`, checked so that nothing else can ride along in an adb request. */
export function normalizeAddress(text: string, defaultPort?: number): string {
  const [, host, written] = ADDRESS.exec(text.trim()) ?? [];
  const port = written === undefined ? defaultPort : Number(written);
  if (host && port && port <= 65_535) return `${host}:${port}`;
  const message = `"${text}" is not an address. Write it as the phone shows it: 192.168.1.20:37015.`;
  throw new PlayproofError('bad-argument', message);
}

export function connectWireless(
  adb: AdbServer,
  target: string,
  signal: AbortSignal,
): Promise<WirelessReply> {
  const address = normalizeAddress(target, DEFAULT_PORT);
  return replyOf(address, adb.ask(`host:connect:${address}`, signal), /^(already )?connected to/);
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
