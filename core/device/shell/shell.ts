import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { LIMITS, MEGABYTE } from '../../base/limits.ts';
import { withDeadline } from '../../base/waiting.ts';
import type { AdbServer } from '../adb/adb-server.ts';
import { SocketReader } from '../adb/socket-reader.ts';
import type { Link } from '../link.ts';
import { shapes, type ShellCommand } from './command-shapes.ts';
import { EXIT_MARK, EXIT_TRAILER } from './shell-line.ts';

const CLEAN_UP_MS = 5000;

/** How long that much data may take over poor Wi-Fi. */
export function transferMs(bytes: number): number {
  return Math.ceil(bytes / 1000);
}

export interface ShellOutput {
  /** Standard output and standard error together. */
  bytes: Buffer;
  exitCode: number;
}

/** Runs commands on one device. */
export class Shell {
  constructor(
    private readonly adb: AdbServer,
    private readonly link: Link,
  ) {}

  get serial(): string {
    return this.link.serial;
  }

  /** Runs a command that is safe to repeat, and so outlives a drop of the link. */
  read(command: ShellCommand, signal: AbortSignal): Promise<ShellOutput> {
    return this.link.repeating(signal, () => this.run(command, signal));
  }

  async text(command: ShellCommand, signal: AbortSignal): Promise<string> {
    return (await this.read(command, signal)).bytes.toString();
  }

  /** Runs a command once. `takesMs` is time that it needs by design, as a slow swipe does. */
  run(command: ShellCommand, signal: AbortSignal, takesMs = 0): Promise<ShellOutput> {
    const ms = this.adb.settings.timeoutMs + takesMs;
    const name = command.words.slice(0, 2).join(' ');
    const error = (): Error =>
      new PlayproofError(
        'device-timeout',
        `${this.serial} did not answer "${name}" within ${ms / 1000} s. ` +
          'Check the cable or the Wi-Fi link, or restart the phone.',
      );

    return withDeadline({ ms, signal, error }, async (bounded) => {
      const reader = await this.#exec(command.line + EXIT_TRAILER, bounded);
      const answer = await reader.readAll(LIMITS.shellMegabytes * MEGABYTE);
      // A command that is over the limit is still running.
      reader.socket.destroy();
      const output = answer && splitAtExitCode(answer);
      if (output) return output;
      const fault = answer ? 'broke off' : `is over the limit of ${LIMITS.shellMegabytes} MB`;
      throw new PlayproofError('device-failed', `${this.serial}'s answer to "${name}" ${fault}.`);
    });
  }

  /** Starts a command that keeps running. Aborting `signal` hangs up on it, which ends it. */
  start(command: ShellCommand, signal: AbortSignal): Promise<SocketReader> {
    return this.#exec(command.line, signal);
  }

  /** Has a file of the host on the device for the length of `work`. */
  async withPushed<T>(
    { file, remote, bytes }: { file: string | Buffer; remote: string; bytes: number },
    signal: AbortSignal,
    work: () => Promise<T>,
  ): Promise<T> {
    try {
      await this.adb.push(this.serial, file, remote, signal, transferMs(bytes));
      return await work();
    } finally {
      // A device that is gone keeps the file, and has a worse error to tell of.
      await this.run(shapes.removePushed(remote), AbortSignal.timeout(CLEAN_UP_MS)).catch(() => {});
    }
  }

  /** Connects to a socket on the device, until `signal` aborts. */
  connect(name: string, signal: AbortSignal): Promise<SocketReader> {
    return this.#open(`localabstract:${name}`, signal);
  }

  #exec(line: string, signal: AbortSignal): Promise<SocketReader> {
    return this.#open(`exec:${line}`, signal);
  }

  async #open(service: string, signal: AbortSignal): Promise<SocketReader> {
    const askedAt = systemClock.now();
    const socket = await this.adb.openService(this.serial, service, signal);
    // The phone answers before it runs anything, so this is the link's time alone.
    this.link.roundTrips.note(systemClock.now() - askedAt, systemClock.now());
    const hangUp = (): void => void socket.destroy();
    if (signal.aborted) hangUp();
    signal.addEventListener('abort', hangUp, { once: true });
    socket.once('close', () => signal.removeEventListener('abort', hangUp));
    return new SocketReader(socket);
  }
}

/** Undefined for an answer that has lost its end. */
function splitAtExitCode(answer: Buffer): ShellOutput | undefined {
  const mark = answer.lastIndexOf(EXIT_MARK);
  if (mark < 0) return undefined;
  const codeAt = mark + EXIT_MARK.length;
  const exitCode = Number.parseInt(answer.toString('latin1', codeAt, codeAt + 3), 10);
  return Number.isNaN(exitCode) ? undefined : { bytes: answer.subarray(0, mark), exitCode };
}
