import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Phone } from '../phone/phone.ts';

export type Output = (data: string | Buffer) => void;

/** Where a shell runs. */
export interface Terminal {
  phone: Phone;
  out: Output;
  err: Output;
  /** What `/dev/tty` reaches; undefined when the shell runs on pipes. */
  tty: Output | undefined;
  /** What the client types, where the shell runs on a raw terminal. */
  terminalInput?: Readable;
  /** Aborts on hang-up. */
  signal: AbortSignal;
}

export interface Context extends Terminal {
  env: ReadonlyMap<string, string>;
  stdin: Buffer;
  /** Who runs it, and in which folder. */
  uid: number;
  folder: string;
  /** For the commands that run others. Each returns an exit status. */
  spawn: {
    program(argv: string[], context: Context): Promise<number>;
    script(script: string, context: Context): Promise<number>;
  };
}

export const SHELL = '/system/bin/sh';

/** Returns its exit status, or nothing for 0. */
export type Command = (args: string[], context: Context) => number | void | Promise<number | void>;

/** Ends a command, with a message on stderr. */
export class CommandFailure extends Error {
  readonly status: number;

  constructor(message: string, status = 1) {
    super(message);
    this.status = status;
  }
}

export function notFound(name: string): CommandFailure {
  return new CommandFailure(`${SHELL}: ${name}: inaccessible or not found`, 127);
}

/** How `app_process` ends when it cannot load its class. */
export function classNotLoaded(): CommandFailure {
  return new CommandFailure('Aborted', 134);
}

export function lines(texts: readonly string[]): string {
  return texts.map((text) => `${text}\n`).join('');
}

/** Takes as long as a phone would. Rejects on hang-up. */
export async function spend(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal });
}

export function untilAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener('abort', () => resolve(), { once: true });
  });
}

/** A command such as `am` or `wm`, whose first argument chooses what it does. */
export function withVerbs(verbs: Record<string, Command>): Command {
  const table = new Map(Object.entries(verbs));
  return ([verb = '', ...args], context) => {
    const command = table.get(verb);
    if (!command) throw new CommandFailure(`Unknown command: ${verb}`, 255);
    return command(args, context);
  };
}

/** How the commands that run inside system_server fail. */
export function serviceException(verb: string, exception: string): CommandFailure {
  const trace = [
    '',
    `Exception occurred while executing '${verb}':`,
    exception,
    '\tat android.os.ShellCommand.exec(ShellCommand.java:38)',
    '\tat android.os.Binder.execTransact(Binder.java:1244)',
  ];
  return new CommandFailure(trace.join('\n'), 255);
}

export function illegalArgument(verb: string, problem: string): CommandFailure {
  return serviceException(verb, `java.lang.IllegalArgumentException: ${problem}`);
}
