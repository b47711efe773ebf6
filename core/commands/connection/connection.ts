import { asPlayproofError } from '../../base/errors.ts';
import {
  decodeMessage,
  encodeMessage,
  type HostMessage,
  MAX_MESSAGE_BYTES,
  type PageMessage,
  pageMessageSchema,
} from '../../model/wire.ts';
import type { Call, Progress } from '../command.ts';

/** The way to one page. It is all that differs between a WebSocket and a MessagePort. */
export interface Transport {
  send(bytes: Uint8Array): void;
  close(): void;
}

/** What differs from one call to the next. */
export type Request = Pick<Call, 'signal' | 'report' | 'backlog'> & Required<Pick<Call, 'caller'>>;
export type Answerer = (name: string, input: unknown, request: Request) => Promise<unknown>;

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
    private readonly answer: Answerer,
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
    else this.#track(this.#run(message));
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

  async #run({ id, name, input, from }: Extract<PageMessage, { kind: 'call' }>): Promise<void> {
    const running: RunningCall = { stop: new AbortController(), backlog: 0 };
    const { signal } = running.stop;
    this.#calls.set(id, running);
    const toPage = (progress: Progress): void => {
      if (progress.kind !== 'update' || signal.aborted) return;
      running.backlog++;
      this.send({ kind: 'update', id, update: progress.update });
    };
    try {
      const output = await this.answer(name, input, {
        signal,
        caller: { via: 'workbench', ...from, isUser: true },
        backlog: () => running.backlog,
        report: from ? (update) => this.send({ kind: 'update', id, update }) : toPage,
      });
      this.send({ kind: 'result', id, output });
    } catch (error) {
      if (signal.aborted && !from) return;
      const { code, message, details } = asPlayproofError(error);
      this.send({ kind: 'error', id, code, message, details });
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
