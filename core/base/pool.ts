import { abortable } from './waiting.ts';

export interface Pooled<Value> {
  value: Value;
  /** Aborts once the value is of no more use. Its next user then gets a new one. */
  ended: AbortSignal;
  close(): Promise<void>;
}

interface Entry<Value> {
  opening: Promise<Pooled<Value>>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

/** Things that are costly to open: shared by key, and closed `idleMs` after their last user. */
export class Pool<Value> {
  readonly #offered = new Map<string, Entry<Value>>();
  readonly #unclosed = new Set<Entry<Value>>();
  readonly #closing = new AbortController();

  constructor(private readonly idleMs: number) {}

  /** How many are open, or opening. */
  get size(): number {
    return this.#offered.size;
  }

  /** `open` gets the pool's own signal, so that one user who gives up cannot fail the others. */
  async use<T>(
    key: string,
    open: (closing: AbortSignal) => Promise<Pooled<Value>>,
    signal: AbortSignal,
    work: (value: Value) => Promise<T>,
  ): Promise<T> {
    this.#closing.signal.throwIfAborted();
    const entry = this.#offered.get(key) ?? this.#add(key, open(this.#closing.signal));
    entry.users++;
    clearTimeout(entry.idleTimer);
    try {
      return await work((await abortable(entry.opening, signal)).value);
    } finally {
      if (--entry.users === 0) await this.#leave(key, entry);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#unclosed].map((entry) => this.#close(entry)));
  }

  #add(key: string, opening: Promise<Pooled<Value>>): Entry<Value> {
    const entry = { opening, users: 0 };
    this.#offered.set(key, entry);
    this.#unclosed.add(entry);
    const withdraw = (): void => this.#withdraw(key, entry);
    opening.then(({ ended }) => ended.addEventListener('abort', withdraw), withdraw);
    return entry;
  }

  async #leave(key: string, entry: Entry<Value>): Promise<void> {
    const retire = (): Promise<void> => {
      this.#withdraw(key, entry);
      return this.#close(entry);
    };
    if (this.idleMs === 0 || this.#offered.get(key) !== entry) return retire();
    entry.idleTimer = setTimeout(() => void retire(), this.idleMs).unref();
  }

  #withdraw(key: string, entry: Entry<Value>): void {
    if (this.#offered.get(key) === entry) this.#offered.delete(key);
  }

  async #close(entry: Entry<Value>): Promise<void> {
    clearTimeout(entry.idleTimer);
    if (!this.#unclosed.delete(entry)) return;
    const pooled = await entry.opening.catch(() => undefined);
    await pooled?.close();
  }
}
