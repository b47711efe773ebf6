import { resolve } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { Listeners } from '../base/listeners.ts';
import { tryLock } from '../base/process-lock.ts';
import { AdbServer, type DeviceCall } from '../device/adb/adb-server.ts';
import { chooseDevice } from '../device/adb/device-list.ts';
import { Device } from '../device/device.ts';
import type { JarSettings } from '../device/scrcpy/server-jar.ts';
import type { Notice } from '../model/run-event.ts';
import type { Project } from '../project/project.ts';
import type { UserSettings } from '../project/user-settings.ts';
import { FrameFeed } from '../vision/frames/frame-feed.ts';
import { PLACEHOLDER_JAR, simulatorOptions, SimulatorProcess } from './simulator-process.ts';

/** Where to find a device, and what to run on it. */
interface Route {
  adb: AdbServer;
  serial: string | undefined;
  jar: JarSettings;
}

export interface OpenDevice {
  device: Device;
  frames: FrameFeed;
}

export interface DeviceRequest {
  /** A serial, `sim[:OPTIONS]`, or undefined for the only device. */
  device: string | undefined;
  /** Who is about to send input, and so needs the device to itself. Undefined to only look. */
  holder?: string;
  /** Whether the video stream is worth its start-up, which it is not for one dump or launch. */
  needsStream: boolean;
  onNotice: (notice: Notice) => void;
  signal: AbortSignal;
}

/** Finds, locks and opens devices for commands. */
export class DeviceAccess {
  /** Everything sent to adb or to any device. */
  readonly calls = new Listeners<DeviceCall>();
  readonly #simulators = new Map<string, Promise<SimulatorProcess>>();

  constructor(
    private readonly project: Project,
    private readonly settings: UserSettings,
  ) {}

  /** The adb server through which `device` is reached. */
  async adb(device: string | undefined, signal: AbortSignal): Promise<AdbServer> {
    return (await this.#route(device, signal)).adb;
  }

  async use<T>(request: DeviceRequest, work: (open: OpenDevice) => Promise<T>): Promise<T> {
    const { adb, jar, ...route } = await this.#route(request.device, request.signal);
    const { serial } = chooseDevice(await adb.listDevices(request.signal), route.serial);
    const release = request.holder ? await lock(adb, serial, request.holder) : undefined;

    const { adb: adbConfig, capture } = this.project.config;
    const { max_fps: maxFps, bit_rate: bitRate, max_size: maxSize } = capture.scrcpy;
    const streams = request.needsStream && capture.backend === 'scrcpy';
    const device = new Device(adb, serial, {
      reconnectMs: adbConfig.reconnect_s * 1000,
      stream: streams ? { maxFps, bitRate, maxSize, jar } : null,
    });
    device.link.notices.add(request.onNotice);
    const frames = new FrameFeed(device);
    try {
      return await work({ device, frames });
    } finally {
      device.close();
      release?.();
      await frames.close();
    }
  }

  async close(): Promise<void> {
    const simulators = [...this.#simulators.values()];
    await Promise.allSettled(simulators.map(async (simulator) => (await simulator).close()));
  }

  async #route(device: string | undefined, signal: AbortSignal): Promise<Route> {
    const { root, config } = this.project;
    const options = simulatorOptions(device);
    if (options === undefined) {
      const configured = config.capture.scrcpy.server_jar;
      const file = configured ? resolve(root, configured) : this.settings.scrcpyServer;
      const jar = { file, cacheFolder: this.settings.cacheFolder };
      return { adb: await this.#reach(this.settings.adb, signal), serial: device, jar };
    }

    const starting = this.#simulators.get(options) ?? SimulatorProcess.start(options, signal);
    this.#simulators.set(options, starting);
    const { serial, serverPort } = (await starting).address;
    const adb = await this.#reach({ host: '127.0.0.1', port: serverPort }, signal);
    return { adb, serial, jar: { file: PLACEHOLDER_JAR } };
  }

  async #reach(address: UserSettings['adb'], signal: AbortSignal): Promise<AdbServer> {
    const timeoutMs = this.project.config.adb.timeout_s * 1000;
    const adb = await AdbServer.reach({ ...address, timeoutMs }, signal);
    adb.calls.add((call) => this.calls.emit(call));
    return adb;
  }
}

async function lock(adb: AdbServer, serial: string, holder: string): Promise<() => void> {
  const attempt = await tryLock(`${adb.address} ${serial}`, `${holder} (process ${process.pid})`);
  if ('release' in attempt) return attempt.release;
  const message = `${serial} is busy with ${attempt.heldBy}. Wait for that to end, or stop it.`;
  throw new PlayproofError('device-busy', message);
}
