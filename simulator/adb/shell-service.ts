import type { Duplex } from 'node:stream';
import type { Phone } from '../phone/phone.ts';
import type { Output } from '../shell/command.ts';
import { runShell } from '../shell/shell.ts';
import { finish } from './read-bytes.ts';

const FRAME = { stdout: 1, stderr: 2, exit: 3 };

/** `shell:` and `exec:`: one raw terminal for stdout and stderr, and no exit code. */
export async function serveRawShell(stream: Duplex, script: string, phone: Phone): Promise<void> {
  const write: Output = (data) => send(stream, data);
  const terminal = { out: write, err: write, tty: write, terminalInput: stream };
  await runShell(script, { phone, ...terminal, signal: hangUp(stream) });
  finish(stream);
}

/** Shell protocol v2: framed output, then the exit code. */
export async function serveShellV2(
  stream: Duplex,
  script: string,
  phone: Phone,
  pty: boolean,
): Promise<void> {
  const out: Output = (data) => sendFrame(stream, FRAME.stdout, data);
  const err: Output = pty ? out : (data) => sendFrame(stream, FRAME.stderr, data);
  const tty = pty ? out : undefined;
  const status = await runShell(script, { phone, out, err, tty, signal: hangUp(stream) });
  sendFrame(stream, FRAME.exit, Buffer.of(status));
  finish(stream);
}

/** Aborts when the client closes the stream, as SIGHUP would. Unread input is dropped. */
function hangUp(stream: Duplex): AbortSignal {
  const controller = new AbortController();
  stream.once('close', () => controller.abort()).resume();
  return controller.signal;
}

function sendFrame(stream: Duplex, id: number, data: string | Buffer): void {
  const header = Buffer.of(id, 0, 0, 0, 0);
  header.writeUInt32LE(Buffer.byteLength(data), 1);
  send(stream, Buffer.concat([header, Buffer.from(data)]));
}

function send(stream: Duplex, data: string | Buffer): void {
  if (stream.writable && data.length > 0) stream.write(data);
}
