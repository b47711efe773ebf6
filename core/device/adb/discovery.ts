import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect } from 'node:net';
import { hasCode, PlayproofError } from '../../base/errors.ts';
import { abortable } from '../../base/waiting.ts';
import type { AdbServer } from './adb-server.ts';
import { SocketReader } from './socket-reader.ts';

// A phone picks a new port each time wireless debugging starts. These find it.

export interface MdnsService {
  instance: string;
  type: string;
  host: string;
  port: number;
}

const SERVICE_LINE = /^(.*\S)\s+(_adb(?:-tls-\w+)?\._tcp)\.?\s+(\S+):(\d+)\s*$/;
const PROBES_AT_ONCE = 200;
const PROBE_MS = 500;
/** What adbd may answer a greeting with: its own, a challenge, or a call for TLS. */
const ADBD_REPLIES = ['CNXN', 'AUTH', 'STLS'];

export function parseMdnsServices(text: string): MdnsService[] {
  return text.split('\n').flatMap((line) => {
    const [, instance, type, host, port] = SERVICE_LINE.exec(line) ?? [];
    return instance && type && host ? { instance, type, host, port: Number(port) } : [];
  });
}

/** What adb has heard on the local network. Some of its builds cannot listen, and give nothing. */
export async function listAnnounced(adb: AdbServer, signal: AbortSignal): Promise<MdnsService[]> {
  try {
    return parseMdnsServices(await adb.ask('host:mdns:services', signal));
  } catch (error) {
    if (hasCode(error, 'device-failed')) return [];
    throw error;
  }
}

export function isForPairing({ type }: MdnsService): boolean {
  return type.includes('pairing');
}

/** Tries these ports of one host, until one answers as adbd does. */
export async function findAdbdPort(
  host: string,
  ports: number[],
  signal: AbortSignal,
): Promise<number | undefined> {
  const address = await addressOf(host, signal);
  const untried = ports.values();
  let found: number | undefined;
  const tryPorts = async (): Promise<void> => {
    for (const port of untried) {
      if (found !== undefined || signal.aborted) return;
      if (await isAdbd(address, port)) found ??= port;
    }
  };
  await Promise.all(Array.from({ length: PROBES_AT_ONCE }, tryPorts));
  signal.throwIfAborted();
  return found;
}

async function addressOf(host: string, signal: AbortSignal): Promise<string> {
  try {
    return (await abortable(lookup(host.replace(/^\[|\]$/g, '')), signal)).address;
  } catch (cause) {
    if (signal.aborted) throw cause;
    const message = `There is no host "${host}". Give the phone's IP address.`;
    throw new PlayproofError('bad-argument', message, { cause });
  }
}

async function isAdbd(host: string, port: number): Promise<boolean> {
  const socket = connect({ host, port, timeout: PROBE_MS });
  socket.on('timeout', () => socket.destroy(new Error('It is silent.'))).on('error', () => {});
  try {
    await once(socket, 'connect');
    // On the loopback a socket can be given the very port that it dials, and then hears itself.
    if (socket.localPort === port && socket.localAddress === socket.remoteAddress) return false;
    socket.write(greeting());
    const reply = await new SocketReader(socket).read(4);
    return ADBD_REPLIES.includes(reply?.toString('latin1') ?? '');
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** An adb packet: command, version, largest payload, length, checksum, and the command inverted. */
function greeting(): Buffer {
  const payload = Buffer.from('host::');
  const command = Buffer.from('CNXN').readUInt32LE();
  const checksum = payload.reduce((sum, byte) => sum + byte, 0);
  const fields = [command, 0x01_00_00_01, 4096, payload.length, checksum, ~command >>> 0];
  const header = Buffer.alloc(fields.length * 4);
  for (const [index, field] of fields.entries()) header.writeUInt32LE(field, index * 4);
  return Buffer.concat([header, payload]);
}
