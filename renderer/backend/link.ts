import { LIMITS } from '../../core/base/limits.ts';
import {
  decodeMessage,
  encodeMessage,
  type HostMessage,
  MAX_MESSAGE_BYTES,
} from '../../core/model/wire.ts';
import { BackendError } from './backend-error.ts';
import type { OpenTransport, Send } from './transport.ts';

const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 2000;

export interface LinkEvents {
  onOpen(): void;
  onLost(): void;
  /** The host has another project open than the one that this page shows. */
  onOtherProject(): void;
  onMenuAction(action: string): void;
}

export interface Request {
  name: string;
  input: unknown;
  /** Whether it is sent again after each reconnect, until it is cancelled. */
  isWatch: boolean;
  onUpdate?(update: unknown): void;
  onResult?(output: unknown): void;
  onError(error: BackendError): void;
}

/** The page's end of the wire. It holds requests while there is no host, and keeps trying. */
export class Link {
  readonly #requests = new Map<number, Request & { bytes: Uint8Array<ArrayBuffer> }>();
  /** Null until the host has said hello. */
  #send: Send | null = null;
  #nextId = 1;
  #project: string | undefined;
  #isStale = false;
  #retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly openTransport: OpenTransport,
    private readonly events: LinkEvents,
  ) {
    this.#connect();
  }

  /** Returns a function that cancels it. */
  request(request: Request): () => void {
    const id = this.#nextId++;
    const bytes = encodeMessage({ kind: 'call', id, name: request.name, input: request.input });
    if (bytes.length > MAX_MESSAGE_BYTES) {
      const message = `That is over the limit of ${LIMITS.callMegabytes} MB.`;
      request.onError(new BackendError('bad-argument', message));
      return () => {};
    }
    this.#requests.set(id, { ...request, bytes });
    this.#send?.(bytes);
    return () => {
      if (this.#requests.delete(id)) this.#send?.(encodeMessage({ kind: 'cancel', id }));
    };
  }

  #connect(): void {
    const send: Send = this.openTransport({
      onMessage: (bytes) => this.#receive(decodeMessage(bytes) as HostMessage, send),
      onClose: () => this.#lose(),
    });
  }

  #receive(message: HostMessage, send: Send): void {
    if (message.kind === 'hello') return this.#greet(message.project, send);
    if (message.kind === 'menu') return this.events.onMenuAction(message.action);

    const { id } = message;
    const request = this.#requests.get(id);
    if (!request) return;
    if (message.kind === 'update') {
      send(encodeMessage({ kind: 'ack', id }));
      return request.onUpdate?.(message.update);
    }
    if (!request.isWatch) this.#requests.delete(id);
    if (message.kind === 'result') request.onResult?.(message.output);
    else request.onError(new BackendError(message.code, message.message));
  }

  #greet(project: string, send: Send): void {
    this.#project ??= project;
    if (project !== this.#project) {
      // Whatever this page still has to say was meant for the other project.
      this.#isStale = true;
      this.#send = null;
      return this.events.onOtherProject();
    }
    this.#send = send;
    this.#retryMs = FIRST_RETRY_MS;
    for (const { bytes } of this.#requests.values()) send(bytes);
    this.events.onOpen();
  }

  #lose(): void {
    if (this.#isStale) return;
    // A call that was sent may have been carried out, so it is not for us to send it again.
    const unanswered = this.#send ? [...this.#requests].filter(([, each]) => !each.isWatch) : [];
    this.#send = null;
    setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);

    this.events.onLost();
    for (const [id, request] of unanswered) {
      this.#requests.delete(id);
      const message = 'The connection to Playproof was lost before it answered. Try again.';
      request.onError(new BackendError('connection-lost', message));
    }
  }
}
