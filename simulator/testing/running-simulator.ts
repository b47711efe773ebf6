import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type * as Adbkit from '@devicefarmer/adbkit';
import { onTestFinished } from 'vitest';
import type { InputRecord, SimulatorEvent } from '../events.ts';

const { Adb } = createRequire(import.meta.url)('@devicefarmer/adbkit') as typeof Adbkit;
const ENTRY = fileURLToPath(new URL('../../dist/simulator.js', import.meta.url));

export const GAME = 'dev.playproof.lanternisle';

/** The simulator's process, for the length of one test. */
export class SimulatorProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly events: SimulatorEvent[] = [];
  readonly #arrivals = new EventEmitter();

  constructor(args: string[]) {
    this.child = spawn(process.execPath, [ENTRY, ...args]);
    this.child.stderr.pipe(process.stderr);
    createInterface({ input: this.child.stdout }).on('line', (line) => {
      this.events.push(JSON.parse(line) as SimulatorEvent);
      this.#arrivals.emit('event');
    });
    onTestFinished(() => void this.child.kill());
  }

  /** The first event from index `from` on that is one of `names`, now or later. */
  async event(names: SimulatorEvent['event'][], from = 0): Promise<SimulatorEvent> {
    for (;;) {
      const found = this.events.slice(from).find(({ event }) => names.includes(event));
      if (found) return found;
      await once(this.#arrivals, 'event');
    }
  }

  /** Sends a line down the control channel, and returns its answer. */
  order(order: object | string): Promise<SimulatorEvent> {
    const answer = this.event(['done', 'error'], this.events.length);
    this.child.stdin.write(`${typeof order === 'string' ? order : JSON.stringify(order)}\n`);
    return answer;
  }

  /** Moves fingers over the glass. Each place lists all that are down, and then they lift. */
  async touch(...places: [x: number, y: number][][]): Promise<void> {
    const from = this.events.length;
    const orders = [...places, []].map((points) => ({
      do: 'touch',
      fingers: points.map(([x, y], id) => ({ id, x, y })),
    }));
    // All in one write, so that a busy machine cannot make a long press of a tap.
    this.child.stdin.write(orders.map((order) => `${JSON.stringify(order)}\n`).join(''));
    const answer = await this.event(['done', 'error'], from);
    if (answer.event === 'error') throw new Error(answer.message);
  }

  /** Waits for at least `count` inputs, and returns all so far. */
  async inputs(count: number): Promise<InputRecord[]> {
    for (;;) {
      const inputs = this.events.filter((event) => event.event === 'input');
      if (inputs.length >= count) return inputs;
      await once(this.#arrivals, 'event');
    }
  }
}

/** A device as adbkit reaches it. */
export interface Connection {
  client: Adbkit.Client;
  device: Adbkit.DeviceClient;
  shell: (command: string) => Promise<string>;
  bytes: (command: string) => Promise<Buffer>;
  stream: (command: string) => Promise<Socket>;
}

export interface RunningSimulator extends Connection {
  process: SimulatorProcess;
  serverPort: number;
  adbdPort: number;
}

export function connectAdbkit(port: number, serial: string): Connection {
  // With no binary to run, adbkit cannot start a real server when this one has gone.
  const client = Adb.createClient({ host: '127.0.0.1', port, bin: 'false' });
  const device = client.getDevice(serial);
  const stream = async (command: string): Promise<Socket> =>
    (await device.shell(command)) as Socket;
  const bytes = async (command: string): Promise<Buffer> => buffer(await stream(command));
  const shell = async (command: string): Promise<string> => (await bytes(command)).toString();
  return { client, device, shell, bytes, stream };
}

export async function startSimulator(options = ''): Promise<RunningSimulator> {
  const process = new SimulatorProcess([options]);
  const ready = await process.event(['ready', 'error']);
  if (ready.event !== 'ready') throw new Error(JSON.stringify(ready));
  const { serverPort, adbdPort, serial } = ready;
  return { process, serverPort, adbdPort, ...connectAdbkit(serverPort, serial) };
}

/** Collects a stream's text. The function it returns waits until that text holds a pattern. */
export function watchText(stream: Readable): (pattern: RegExp) => Promise<string> {
  let text = '';
  stream.setEncoding('latin1').on('data', (chunk: string) => (text += chunk));
  return async (pattern) => {
    while (!pattern.test(text)) await once(stream, 'data');
    return text;
  };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'simulator 模拟-'));
  // On Windows, a simulator that has just been killed may hold its files for a moment.
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
