import { messageOf } from '../../base/errors.ts';
import { abortable } from '../../base/waiting.ts';
import type { AdbServer } from './adb-server.ts';
import { connectionType } from './device-list.ts';
import { connectWhereverItIs } from './wireless.ts';

/** Connects to the phones of `adb.wireless`, once. */
export class AutoConnect {
  readonly #closing = new AbortController();
  #failures: Promise<string[]> | undefined;

  constructor(private readonly targets: string[]) {}

  /** Gives a sentence for each that failed. That can take 10 s, so a phone on a cable does not wait. */
  async connect(
    adb: AdbServer,
    wanted: string | undefined,
    signal: AbortSignal,
  ): Promise<string[]> {
    if (wanted !== undefined && connectionType(wanted) !== 'wireless') return [];
    this.#failures ??= this.#connectAll(adb);
    return abortable(this.#failures, signal);
  }

  close(): void {
    this.#closing.abort();
  }

  async #connectAll(adb: AdbServer): Promise<string[]> {
    const attempts = this.targets.filter(Boolean).map(async (target) => {
      try {
        const { ok, message } = await connectWhereverItIs(adb, target, this.#closing.signal);
        return ok ? [] : [message];
      } catch (error) {
        return [messageOf(error)];
      }
    });
    return (await Promise.all(attempts)).flat().map((reason) => `adb.wireless: ${reason}`);
  }
}
