import { resolve } from 'node:path';
import { z } from 'zod';
import { readText, writeAtomically } from '../base/files.ts';
import { awaitLock } from '../base/process-lock.ts';
import {
  REPLAY_CACHE_VERSION,
  type Remembered,
  rememberedSchema,
  type ReplayMemory,
} from '../model/replay-cache.ts';

/** The oldest go first. It keeps the file far below the size that can be read. */
const MAX_ENTRIES = 20_000;

const LOCK_PATIENCE_MS = 3000;

const storedSchema = z.looseObject({ schema_version: z.literal(REPLAY_CACHE_VERSION).optional() });

/** A run's view of the cache. Nothing reaches the file before `save`. */
export interface OpenReplayCache extends ReplayMemory {
  save(): Promise<void>;
}

/** Where texts were found, by `device|task|node`. A file that cannot be read counts as empty. */
export class ReplayCacheFile {
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(readonly path: string) {}

  async open(device: string, task: string): Promise<OpenReplayCache> {
    const entries = await this.#read();
    const changed = new Map<string, Remembered>();
    const keyOf = (node: string): string => `${device}|${task}|${node}`;
    return {
      get: (node) => changed.get(keyOf(node)) ?? entries.get(keyOf(node)),
      set: (node, place) => void changed.set(keyOf(node), place),
      save: async () => {
        if (changed.size > 0) await this.#inTurn(() => this.#merge(changed));
      },
    };
  }

  async count(): Promise<number> {
    return (await this.#read()).size;
  }

  /** Returns how many entries there were. */
  clear(): Promise<number> {
    return this.#inTurn(async () => {
      const count = await this.count();
      if (count > 0) await this.#write([]);
      return count;
    });
  }

  /** The file is read again, because runs on other devices have been writing to it too. */
  async #merge(changed: Map<string, Remembered>): Promise<void> {
    const others = [...(await this.#read())].filter(([key]) => !changed.has(key));
    await this.#write([...others, ...changed].slice(-MAX_ENTRIES));
  }

  async #read(): Promise<Map<string, Remembered>> {
    const entries = new Map<string, Remembered>();
    try {
      const stored = storedSchema.parse(JSON.parse(await readText(this.path)));
      for (const [key, value] of Object.entries(stored)) {
        const { data } = rememberedSchema.safeParse(value);
        if (data) entries.set(key, data);
      }
    } catch {
      // It only saves time, so losing it loses nothing.
    }
    return entries;
  }

  #write(entries: [string, Remembered][]): Promise<void> {
    const stored = { schema_version: REPLAY_CACHE_VERSION, ...Object.fromEntries(entries) };
    return writeAtomically(this.path, `${JSON.stringify(stored)}\n`);
  }

  #inTurn<T>(change: () => Promise<T>): Promise<T> {
    const done = this.#lastChange.then(async () => {
      const release = await this.#lock();
      return change().finally(release);
    });
    this.#lastChange = done.catch(() => {});
    return done;
  }

  /** Against other processes. One that hangs is not waited for: at worst, an entry is lost. */
  async #lock(): Promise<() => void> {
    const attempt = await awaitLock(
      `replay-cache:${resolve(this.path)}`,
      'a run',
      LOCK_PATIENCE_MS,
    );
    return 'release' in attempt ? attempt.release : () => {};
  }
}
