import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { systemCode } from './errors.ts';

export type LockAttempt = { release: () => void } | { heldBy: string };

const HOLDER_REPLY_MS = 2000;
const RETRY_MS = 10;
const UNKNOWN_HOLDER = 'another process';

/**
 * Takes a machine-wide lock by listening on a local socket. Unlike a lock file, the system frees
 * it the moment its process dies. Whoever finds it taken is told `holder`.
 */
export async function tryLock(key: string, holder: string): Promise<LockAttempt> {
  const address = socketAddress(key);
  const first = await listen(address, holder);
  if (first) return first;

  const heldBy = await askHolder(address);
  if (heldBy !== null) return { heldBy };

  // Nobody answers: the holder has just left, or (on macOS) died and left its socket file.
  if (address.endsWith('.sock')) await rm(address, { force: true });
  return (await listen(address, holder)) ?? { heldBy: UNKNOWN_HOLDER };
}

/** `tryLock`, again and again for up to `patienceMs`. */
export async function awaitLock(
  key: string,
  holder: string,
  patienceMs: number,
): Promise<LockAttempt> {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const attempt = await tryLock(key, holder);
    if ('release' in attempt || performance.now() > deadline) return attempt;
    await pause(RETRY_MS);
  }
}

/** Who holds a lock, or null where nobody does. It takes nothing. */
export function lockHolder(key: string): Promise<string | null> {
  return askHolder(socketAddress(key));
}

function socketAddress(key: string): string {
  const name = `playproof-${createHash('sha256').update(key).digest('hex').slice(0, 20)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  if (process.platform === 'linux') return `\0${name}`;
  // Not TMPDIR: an MCP client starts its servers without it, and they must share our locks.
  return `/tmp/${name}-${process.getuid?.()}.sock`;
}

async function listen(address: string, holder: string): Promise<LockAttempt | null> {
  const server = createServer((socket) => socket.on('error', () => {}).end(holder));
  try {
    await once(server.listen(address), 'listening');
  } catch (error) {
    if (systemCode(error) === 'EADDRINUSE') return null;
    throw error;
  }
  server.unref();
  return { release: () => void server.close() };
}

function askHolder(address: string): Promise<string | null> {
  return new Promise((resolve) => {
    let reply = '';
    const socket = connect(address).setEncoding('utf8');
    socket.setTimeout(HOLDER_REPLY_MS, () => socket.destroy());
    socket.on('data', (text: string) => (reply += text));
    socket.on('error', () => resolve(null));
    socket.on('close', () => resolve(reply || UNKNOWN_HOLDER));
  });
}
