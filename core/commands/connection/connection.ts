import { messageOf, PlayproofError } from '../../base/errors.ts';
import {
  decodeMessage,
  encodeMessage,
  type HostMessage,
  MAX_MESSAGE_BYTES,
  type PageMessage,
  pageMessageSchema,
} from '../../model/wire.ts';
import type { Call } from '../command.ts';
import { callCommand } from '../gate.ts';

/** The way to one page. It is all that differs between a WebSocket and a MessagePort. */
export interface Transport {
  send(bytes: Uint8Array): void;
  close(): void;
}

interface RunningCall {
  stop: AbortController;
  backlog: number;
}

/** One page's calls. It keeps to one workspace, so a late save cannot land in another project. */
export class Connection {
  readonly #calls = new Map<number, RunningCall>();
  readonly #unfinished = new Set<Promise<void>>();
  #isOpen = true;

  constructor(
    private readonly transport: Transport,
    private readonly context: Pick<Call, 'workspace' | 'host'>,
    private readonly onEnd: () => void,
  ) {}

  receive(bytes: unknown): void {
    if (!this.#isOpen) return;
    const message = parse(bytes);
    if (!message) return void this.close();

    const running = this.#calls.get(message.id);
    if (message.kind === 'cancel') running?.stop.abort();
    else if (message.kind === 'ack') this.#acknowledge(running);
    else if (running) void this.close();
    else this.#track(this.#run(message.id, message.name, message.input));
  }

  send(message: HostMessage): void {
    if (this.#isOpen) this.transport.send(encodeMessage(message));
  }

  /** Cancels every call, and resolves once all have ended. */
  async close(): Promise<void> {
    if (this.#isOpen) {
      this.#isOpen = false;
      this.transport.close();
      for (const { stop } of this.#calls.values()) stop.abort();
    }
    await Promise.all(this.#unfinished);
    this.onEnd();
  }

  #acknowledge(running: RunningCall | undefined): void {
    if (running && running.backlog > 0) running.backlog--;
  }

  #track(work: Promise<void>): void {
    this.#unfinished.add(work);
    void work.then(() => this.#unfinished.delete(work));
  }

  async #run(id: number, name: string, input: unknown): Promise<void> {
    const running: RunningCall = { stop: new AbortController(), backlog: 0 };
    const { signal } = running.stop;
    this.#calls.set(id, running);
    try {
      const output = await callCommand(name, input, {
        ...this.context,
        signal,
        backlog: () => running.backlog,
        report: (progress) => {
          if (progress.kind !== 'update' || signal.aborted) return;
          running.backlog++;
          this.send({ kind: 'update', id, update: progress.update });
        },
      });
      this.send({ kind: 'result', id, output });
    } catch (error) {
      if (!signal.aborted) this.send({ kind: 'error', id, ...describe(error) });
    } finally {
      this.#calls.delete(id);
    }
  }
}

function parse(bytes: unknown): PageMessage | undefined {
  if (!(bytes instanceof Uint8Array) || bytes.length > MAX_MESSAGE_BYTES) return undefined;
  try {
    return pageMessageSchema.parse(decodeMessage(bytes));
  } catch {
    return undefined;
  }
}

function describe(error: unknown): { code: string; message: string } {
  if (error instanceof PlayproofError) return { code: error.code, message: error.message };
  if (process.env.PLAYPROOF_DEBUG) console.error(error);
  const message = `Playproof itself failed: ${messageOf(error)}. Set PLAYPROOF_DEBUG=1 to see where.`;
  return { code: 'internal', message };
}
