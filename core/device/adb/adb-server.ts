import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { type Duplex, Readable } from 'node:stream';
import { promisify } from 'node:util';
import type { Client } from '@devicefarmer/adbkit';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { abortable, withDeadline } from '../../base/waiting.ts';
import { type ListedDevice, parseDeviceList } from './device-list.ts';
import { findAdb } from './find-adb.ts';
import { assertSendable, DEFAULT_RULES, type Rules } from './request-guard.ts';
import type { DeviceCall } from './request-shapes.ts';

export type { DeviceCall };

/** Where an adb server is, and how it may be started. */
export interface AdbAddress {
  host: string;
  port: number;
  /** The adb program, for starting the server. Searched for where absent. */
  program?: string;
  /** That of a server in the user's settings. Its devices then go by `SERIAL@name`. */
  name?: string;
  /** Somebody else runs it, so it is never started from here. */
  isOthers?: boolean;
}

export interface AdbSettings extends AdbAddress {
  /** The limit on each call. */
  timeoutMs: number;
  /** By default there are no allow-lists, and app data is off. */
  rules?: Rules;
}

type Connection = Awaited<ReturnType<Client['connection']>>;

// Loaders disagree on what the default import of this CommonJS package is.
const adbkit = createRequire(import.meta.url)('@devicefarmer/adbkit') as { Client: typeof Client };

const LOOPBACK = ['127.0.0.1', 'localhost', '::1'];
/** adb gives a request's length in four hex digits. */
const MAX_REQUEST_BYTES = 0xffff;

/** The adb server, through adbkit, with a deadline on every call. */
export class AdbServer {
  readonly calls = new Listeners<DeviceCall>();
  readonly #client: Client;

  private constructor(readonly settings: AdbSettings) {
    const { host, port } = settings;
    // Given a program, adbkit would start a server by itself on any refused connection.
    this.#client = new adbkit.Client({ host, port, bin: '' });
    this.#client.on('error', () => {});
  }

  /** Starts the server first where it is local and not running. */
  static async reach(settings: AdbSettings, signal: AbortSignal): Promise<AdbServer> {
    const server = new AdbServer(settings);
    await server.ensureRunning(signal);
    return server;
  }

  ensureRunning(signal: AbortSignal): Promise<void> {
    return this.#bounded(`reaching ${this.address}`, signal, async (bounded) => {
      if (!(await this.#isListening(bounded))) await this.#start(bounded);
    });
  }

  /** What the server itself calls a device. */
  ownSerial(serial: string): string {
    return serial.slice(0, serial.length - this.#suffix.length);
  }

  /** Connects again to a phone whose serial is its address. Any other comes back by itself. */
  async reconnect(serial: string, signal: AbortSignal): Promise<void> {
    const address = this.ownSerial(serial);
    if (/:\d+$/.test(address)) await this.ask(`host:connect:${address}`, signal);
  }

  get address(): string {
    const { host, port } = this.settings;
    return `${LOOPBACK.includes(host) ? '127.0.0.1' : host}:${port}`;
  }

  get rules(): Rules {
    return this.settings.rules ?? DEFAULT_RULES;
  }

  /**
   * Comes just before anything is sent. It throws for what may not be, and tells `calls` of the
   * rest. `shown` stands for a request that holds a secret.
   */
  admit(call: DeviceCall, shown = call.request): void {
    assertSendable(call, this.rules, shown);
    this.calls.emit({ ...call, request: shown });
  }

  /** adbkit's own long listing splits by position, which breaks on serials with spaces. */
  async listDevices(signal: AbortSignal): Promise<ListedDevice[]> {
    return this.#devicesIn(await this.ask('host:devices-l', signal));
  }

  /** Yields the list at once and on each change, until the server goes or `signal` aborts. */
  async *trackDevices(signal: AbortSignal): AsyncGenerator<ListedDevice[]> {
    const request = 'host:track-devices';
    this.admit({ serial: null, via: 'host', request });
    const connection = await this.#bounded(request, signal, (bounded) =>
      this.#open([request], bounded),
    );
    try {
      while (!signal.aborted) {
        const list = await abortable<Buffer>(connection.parser.readValue(), signal).catch(
          () => null,
        );
        if (!list) return;
        yield this.#devicesIn(list.toString());
      }
    } finally {
      connection.parser.raw().destroy();
    }
  }

  /** Sends a `host:` request and returns its reply. `shown` stands for one that holds a secret. */
  async ask(request: string, signal: AbortSignal, shown = request): Promise<string> {
    this.admit({ serial: null, via: 'host', request }, shown);
    return this.#bounded(shown, signal, async (bounded) => {
      const { parser } = await this.#open([request], bounded);
      const reply = await parser.readValue();
      parser.raw().destroy();
      return reply.toString();
    });
  }

  /** Opens a service on a device, such as `exec:…`. The caller closes the socket. */
  async openService(serial: string, service: string, signal: AbortSignal): Promise<Duplex> {
    if (Buffer.byteLength(service) > MAX_REQUEST_BYTES) {
      throw new PlayproofError('bad-argument', 'The command is longer than adb can carry (64 KB).');
    }
    this.admit({ serial, via: 'service', request: service });
    const { parser } = await this.#bounded(`opening a stream to ${serial}`, signal, (bounded) =>
      this.#open([`host:transport:${this.ownSerial(serial)}`, service], bounded),
    );
    return parser.raw();
  }

  /** `takesMs` is time that a large file needs beyond the usual limit. */
  async push(
    serial: string,
    file: string | Buffer,
    destination: string,
    signal: AbortSignal,
    takesMs = 0,
  ): Promise<void> {
    this.admit({ serial, via: 'push', request: destination });
    const copy = async (bounded: AbortSignal): Promise<void> => {
      const sync = await this.#client.getDevice(this.ownSerial(serial)).syncService();
      try {
        const source = typeof file === 'string' ? file : Readable.from(file, { objectMode: false });
        // A transfer that is given up goes on to fail, when nobody is listening any more.
        const transfer = sync.push(source, destination).on('error', () => {});
        await once(transfer, 'end', { signal: bounded });
      } finally {
        sync.end();
      }
    };
    return this.#bounded(`copying a file to ${serial}`, signal, copy, takesMs);
  }

  get #suffix(): string {
    return this.settings.name === undefined ? '' : `@${this.settings.name}`;
  }

  #devicesIn(list: string): ListedDevice[] {
    return parseDeviceList(list).map((each) => ({ ...each, serial: each.serial + this.#suffix }));
  }

  async #open(requests: string[], signal: AbortSignal): Promise<Connection> {
    const connection = await this.#client.connection().catch((cause: unknown) => {
      throw this.#unreachable(cause);
    });
    const socket = connection.parser.raw();
    signal.addEventListener('abort', () => socket.destroy(), { once: true });
    try {
      for (const request of requests) {
        signal.throwIfAborted();
        const length = Buffer.byteLength(request).toString(16).padStart(4, '0');
        socket.write(length + request);
        if ((await connection.parser.readAscii(4)) !== 'OKAY') await connection.parser.readError();
      }
      return connection;
    } catch (error) {
      socket.destroy();
      throw error;
    }
  }

  async #bounded<T>(
    doing: string,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
    takesMs = 0,
  ): Promise<T> {
    const ms = this.settings.timeoutMs + takesMs;
    const error = (): Error =>
      new PlayproofError(
        'device-timeout',
        `adb gave no answer in ${ms / 1000} s (${doing}). Run "adb kill-server" and try again.`,
      );
    try {
      return await withDeadline({ ms, signal, error }, work);
    } catch (cause) {
      if (signal.aborted || cause instanceof PlayproofError) throw cause;
      const reason = messageOf(cause).replace(/^Failure: '(.*)'$/s, '$1');
      throw new PlayproofError('device-failed', `adb failed (${doing}): ${reason}`, { cause });
    }
  }

  async #isListening(signal: AbortSignal): Promise<boolean> {
    const { host, port } = this.settings;
    const socket = connect({ host, port });
    try {
      await once(socket, 'connect', { signal });
      return true;
    } catch {
      return false;
    } finally {
      socket.destroy();
    }
  }

  async #start(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.settings.isOthers || !LOOPBACK.includes(this.settings.host)) throw this.#unreachable();
    const program = findAdb(this.settings.program);
    const args = ['-P', String(this.settings.port), 'start-server'];
    try {
      await promisify(execFile)(program, args, { signal, windowsHide: true });
    } catch (cause) {
      const message = `${program} could not start its server: ${messageOf(cause).trim()}`;
      throw new PlayproofError('adb-unavailable', message, { cause });
    }
  }

  #unreachable(cause?: unknown): PlayproofError {
    const { name } = this.settings;
    const message =
      name === undefined
        ? `No adb server answers at ${this.address}. Start it with "adb start-server".`
        : `The adb server "${name}" does not answer at ${this.address}. Start it, or its tunnel.`;
    return new PlayproofError('adb-unavailable', message, { cause });
  }
}
