import { WebSocket } from 'ws';
import { type ErrorCode, PlayproofError } from '../../core/base/errors.ts';
import type { Call, Progress } from '../../core/commands/command.ts';
import type { Announcement } from '../../core/commands/connection/announcement.ts';
import {
  decodeMessage,
  encodeMessage,
  type HostMessage,
  type PageMessage,
  SOCKET_PATH,
} from '../../core/model/wire.ts';
import { cookieFor } from '../server/access.ts';

const GREETING_MS = 5000;

interface Pending {
  report: Call['report'];
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** Calls commands in another process's workbench, over the socket that its pages use. */
export class WorkbenchLink {
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;

  private constructor(
    private readonly socket: WebSocket,
    /** The device that it showed when the link was made. */
    readonly device: string | undefined,
  ) {
    socket.on('message', (bytes: Buffer) => this.#receive(decodeMessage(bytes) as HostMessage));
    socket.on('close', () => {
      const message = 'The workbench closed while it was doing this. Try again.';
      const error = new PlayproofError('action-failed', message);
      for (const pending of this.#pending.values()) pending.reject(error);
    });
  }

  /** Undefined where nothing answers as a workbench does. */
  static open({ port, token }: Announcement): Promise<WorkbenchLink | undefined> {
    const headers = { Cookie: cookieFor(port, token) };
    const socket = new WebSocket(`ws://127.0.0.1:${port}${SOCKET_PATH}`, { headers });
    const timer = setTimeout(() => socket.terminate(), GREETING_MS);
    const opened = new Promise<WorkbenchLink | undefined>((resolve) => {
      socket.on('error', () => {}).once('close', () => resolve(undefined));
      socket.once('message', (bytes: Buffer) => {
        const hello = decodeMessage(bytes) as HostMessage;
        resolve(new WorkbenchLink(socket, hello.kind === 'hello' ? hello.device : undefined));
      });
    });
    return opened.finally(() => clearTimeout(timer));
  }

  get isOpen(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** A cancelled call is still waited for, since a run that is stopped has a result. */
  call(name: string, input: unknown, { signal, report, caller }: Call): Promise<unknown> {
    signal.throwIfAborted();
    const id = ++this.#lastId;
    const cancel = (): void => this.#send({ kind: 'cancel', id });
    const from = {
      via: caller?.via === 'stdio' ? 'stdio' : 'cli',
      device: caller?.device,
    } as const;
    const outcome = new Promise((resolve, reject) => {
      this.#pending.set(id, { report, resolve, reject });
      this.#send({ kind: 'call', id, name, input, from });
      signal.addEventListener('abort', cancel);
    });
    return outcome.finally(() => {
      signal.removeEventListener('abort', cancel);
      this.#pending.delete(id);
    });
  }

  close(): void {
    this.socket.close();
  }

  #send(message: PageMessage): void {
    this.socket.send(encodeMessage(message));
  }

  #receive(message: HostMessage): void {
    const pending = 'id' in message ? this.#pending.get(message.id) : undefined;
    if (message.kind === 'update') pending?.report(message.update as Progress);
    if (message.kind === 'result') pending?.resolve(message.output);
    if (message.kind !== 'error') return;
    const { code, details } = message;
    pending?.reject(new PlayproofError(code as ErrorCode, message.message, { details }));
  }
}
