import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { installedPath } from '../base/installation.ts';
import { parseJsonLine } from '../base/json-line.ts';
import { Listeners } from '../base/listeners.ts';
import { withDeadline } from '../base/waiting.ts';

const START_TIMEOUT_MS = 60_000;
const SCRIPT = installedPath('dist', 'simulator.js');
/** In the desktop app `process.execPath` is Electron, which would otherwise open a second app. */
const AS_NODE = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };

const readySchema = z.object({
  event: z.literal('ready'),
  serial: z.string(),
  serverPort: z.number(),
  adbdPort: z.number(),
});
const refusalSchema = z.object({ event: z.literal('error'), message: z.string() });

/** The simulator takes any file for the scrcpy server. */
export const PLACEHOLDER_JAR = installedPath('assets', 'placeholder-scrcpy-server.txt');

export const simulatorOfferSchema = z.object({
  bugs: z.array(z.object({ name: z.string(), en: z.string(), zh: z.string() })),
});

/** Asks the simulator what can be switched on in it, without starting a phone. */
export async function describeSimulator(
  signal: AbortSignal,
): Promise<z.infer<typeof simulatorOfferSchema>> {
  const options = { env: AS_NODE, signal, timeout: START_TIMEOUT_MS, windowsHide: true };
  const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, '--describe'], options);
  return simulatorOfferSchema.parse(JSON.parse(stdout));
}

/** A simulated phone in a process of its own, which ends when this one does. */
export class SimulatorProcess {
  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    readonly address: z.infer<typeof readySchema>,
    /** The lines of its control channel. */
    readonly messages: Listeners<unknown>,
    readonly exited: Promise<void>,
  ) {}

  static async start(options: string, signal: AbortSignal, port = 0): Promise<SimulatorProcess> {
    const args = [SCRIPT, options];
    if (port !== 0) args.push('--port', String(port));
    const child = spawn(process.execPath, args, { env: AS_NODE, windowsHide: true });
    const exited = new Promise<void>((resolve) => child.once('close', () => resolve()));
    const messages = new Listeners<unknown>();
    createInterface(child.stdout).on('line', (line) => {
      // A library may print a line of its own.
      const message = parseJsonLine(z.unknown(), line);
      if (message !== undefined) messages.emit(message);
    });
    child.stdin.on('error', () => {});

    try {
      const error = (): Error => startFailure('it took too long');
      const address = await withDeadline({ ms: START_TIMEOUT_MS, signal, error }, () =>
        whenReady(child, messages),
      );
      return new SimulatorProcess(child, address, messages, exited);
    } catch (error) {
      child.kill();
      throw error;
    }
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  send(message: object): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.exited;
  }
}

function whenReady(
  child: ChildProcessWithoutNullStreams,
  messages: Listeners<unknown>,
): Promise<z.infer<typeof readySchema>> {
  return new Promise((resolve, reject) => {
    let said = '';
    child.stderr.on('data', (text: Buffer) => (said = (said + text.toString()).slice(-2000)));
    child.once('error', (error) => reject(startFailure(error.message)));
    child.once('close', () => reject(startFailure(/\w*Error\b.*/.exec(said)?.[0] ?? 'it exited')));
    messages.add((message) => {
      const ready = readySchema.safeParse(message).data;
      const refusal = refusalSchema.safeParse(message).data;
      if (ready) resolve(ready);
      if (refusal) reject(new PlayproofError('bad-argument', refusal.message));
    });
  });
}

function startFailure(reason: string): PlayproofError {
  const message = `The simulator did not start (${reason}). Install Playproof again.`;
  return new PlayproofError('device-failed', message);
}
