import { resolve } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { Pool, type Pooled } from '../../base/pool.ts';
import { lockHolder, tryLock } from '../../base/process-lock.ts';
import { AdbServer, type AdbSettings, type DeviceCall } from '../../device/adb/adb-server.ts';
import { AutoConnect } from '../../device/adb/auto-connect.ts';
import { chooseDevice } from '../../device/adb/device-list.ts';
import type { Rules } from '../../device/adb/request-guard.ts';
import { Device } from '../../device/device.ts';
import { RecentVideo } from '../../device/scrcpy/recent-video.ts';
import type { JarSettings } from '../../device/scrcpy/server-jar.ts';
import type { Notice } from '../../model/run-event.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { Project } from '../../project/project.ts';
import { mayRunPrograms } from '../../project/trust.ts';
import type { UserSettings } from '../../project/user-settings.ts';
import { FrameFeed } from '../../vision/frames/frame-feed.ts';
import { PLACEHOLDER_JAR, SimulatorProcess } from '../simulator-process.ts';
import { isRunHolder } from './holders.ts';
import { simulatorOptions } from './simulator-name.ts';

/** Where to find a device, and what to run on it. */
interface Route {
  adb: AdbServer;
  serial: string | undefined;
  jar: JarSettings;
  /** Why devices of the config could not be connected. */
  excuses?: string[];
}

export interface OpenDevice {
  device: Device;
  frames: FrameFeed;
  video: RecentVideo;
  /** Throws while a run, of this process or another, has the device to itself. */
  assertFree(): Promise<void>;
  /** Has the device to `holder` for the length of `work`, or throws if it is busy. */
  hold<T>(holder: string, work: () => Promise<T>): Promise<T>;
  /** Whether that is a run, and not a single tap or the like. */
  isInRun(): Promise<boolean>;
}

export interface DeviceRequest {
  /** A serial, `SERIAL@server`, `sim[:OPTIONS]`, or undefined for the only device. */
  device: string | undefined;
  /** Who is about to send input, and so needs the device to itself. Undefined to only look. */
  holder?: string;
  /** Whether the video stream is worth its start-up, which it is not for one dump or launch. */
  needsStream: boolean;
  onNotice: (notice: Notice) => void;
  signal: AbortSignal;
}

/** Long enough for a page to reload, and find its game where it left it. */
const IDLE_SIMULATOR_MS = 60_000;
/** Each is a process, and a caller gets another by naming other options. */
const MOST_SIMULATORS = 12;

/** Finds, locks and opens devices. Commands that overlap share one device and one video stream. */
export class DeviceAccess {
  /** Everything sent to adb or to any device. */
  readonly calls = new Listeners<DeviceCall>();
  /** Fires with a device that somebody has just taken for themselves. */
  readonly taken = new Listeners<Device>();
  readonly #simulators: Pool<SimulatorProcess>;
  readonly #devices = new Pool<OpenDevice>(0);
  readonly #wireless: AutoConnect;

  constructor(
    private readonly project: Project,
    /** The user's, as they are now. */
    private readonly settings: () => Promise<UserSettings>,
    private readonly rules: Rules,
    /** Whose simulators it uses, in place of its own. */
    private readonly lender?: DeviceAccess,
  ) {
    this.#simulators = lender ? lender.#simulators : new Pool(IDLE_SIMULATOR_MS);
    this.#wireless = new AutoConnect(project.config.adb.wireless);
  }

  /** Those of the remote adb servers in the user's settings. */
  async serverNames(): Promise<string[]> {
    const { adbServers = [] } = await this.settings();
    return adbServers.map(({ name }) => name);
  }

  /** The adb server through which `device` is reached. */
  adb(device: string | undefined, signal: AbortSignal): Promise<AdbServer> {
    return this.#withRoute(device, signal, async ({ adb }) => adb);
  }

  use<T>(request: DeviceRequest, work: (open: OpenDevice) => Promise<T>): Promise<T> {
    const { holder, signal } = request;
    return this.#withRoute(request.device, signal, async ({ adb, jar, ...route }) => {
      const { serial } = chooseDevice(await adb.listDevices(signal), route.serial, route.excuses);
      const streams = request.needsStream && this.project.config.capture.backend === 'scrcpy';
      // Whoever wants no stream wants lossless screenshots, so the two kinds are kept apart.
      const key = `${lockKey(adb, serial)} ${streams ? 'stream' : 'shell'}`;
      const open = async (): Promise<Pooled<OpenDevice>> =>
        this.#open(adb, serial, streams ? jar : null);

      const release = holder ? await lock(adb, serial, holder) : undefined;
      try {
        return await this.#devices.use(key, open, signal, (shared) => {
          if (holder) this.taken.emit(shared.device);
          const stopListening = shared.device.link.notices.add(request.onNotice);
          return work(shared).finally(stopListening);
        });
      } finally {
        release?.();
      }
    });
  }

  async close(): Promise<void> {
    this.#wireless.close();
    await this.#devices.close();
    if (!this.lender) await this.#simulators.close();
  }

  #open(adb: AdbServer, serial: string, jar: JarSettings | null): Pooled<OpenDevice> {
    const { adb: adbConfig, capture } = this.project.config;
    const { max_fps: maxFps, bit_rate: bitRate, max_size: maxSize } = capture.scrcpy;
    const device = new Device(adb, serial, {
      reconnectMs: adbConfig.reconnect_s * 1000,
      stream: jar && { maxFps, bitRate, maxSize, jar },
    });
    const frames = new FrameFeed(device);
    const video = new RecentVideo(device.stream.packets);
    const assertFree = async (): Promise<void> => {
      const heldBy = await lockHolder(lockKey(adb, serial));
      if (heldBy !== null) throw busy(serial, heldBy);
    };
    const isInRun = async (): Promise<boolean> =>
      isRunHolder(await lockHolder(lockKey(adb, serial)));
    const hold = async <T>(holder: string, work: () => Promise<T>): Promise<T> => {
      const release = await lock(adb, serial, holder);
      this.taken.emit(device);
      return work().finally(release);
    };
    return {
      value: { device, frames, video, assertFree, hold, isInRun },
      ended: device.link.ended,
      async close() {
        device.close();
        await frames.close();
      },
    };
  }

  async #withRoute<T>(
    device: string | undefined,
    signal: AbortSignal,
    work: (route: Route) => Promise<T>,
  ): Promise<T> {
    const options = simulatorOptions(device);
    if (options === undefined) return work(await this.#routeToPhone(device, signal));

    const start = (closing: AbortSignal): Promise<Pooled<SimulatorProcess>> => {
      if (this.#simulators.size < MOST_SIMULATORS) return startSimulator(options, closing);
      const message = `${MOST_SIMULATORS} simulators are running, which is the limit. Use one of those.`;
      throw new PlayproofError('refused', message);
    };
    return this.#simulators.use(options, start, signal, async ({ address }) => {
      const adb = await this.#reach(
        { host: '127.0.0.1', port: address.serverPort, isOthers: true },
        signal,
      );
      return work({ adb, serial: address.serial, jar: { file: PLACEHOLDER_JAR } });
    });
  }

  async #routeToPhone(device: string | undefined, signal: AbortSignal): Promise<Route> {
    const { root, config } = this.project;
    const configured = config.capture.scrcpy.server_jar;
    const isAllowed = configured && (await mayRunPrograms(this.project));
    const { adb: local, adbServers, scrcpyServer, cacheFolder } = await this.settings();
    const jar = { file: isAllowed ? resolve(root, configured) : scrcpyServer, cacheFolder };

    const [, serial, name] = /^(.*)@([\w.-]+)$/s.exec(device ?? '') ?? [];
    const remote = adbServers?.find((server) => server.name === name);
    if (remote)
      return { adb: await this.#reach(remote, signal), serial: serial ? device : undefined, jar };

    const adb = await this.#reach(local, signal);
    // A phone's own serial may have an "@" in it.
    const isListed = async (): Promise<boolean> =>
      (await adb.listDevices(signal)).some((each) => each.serial === device);
    if (name !== undefined && !(await isListed())) {
      const message = `"adb_servers" in your settings.json has no "${name}".`;
      throw new PlayproofError(
        'device-missing',
        message + didYouMean(name, await this.serverNames()),
      );
    }
    return { adb, serial: device, jar, excuses: await this.#wireless.connect(adb, device, signal) };
  }

  async #reach(address: Omit<AdbSettings, 'timeoutMs'>, signal: AbortSignal): Promise<AdbServer> {
    const timeoutMs = this.project.config.adb.timeout_s * 1000;
    const adb = await AdbServer.reach({ ...address, timeoutMs, rules: this.rules }, signal);
    adb.calls.add((call) => this.calls.emit(call));
    return adb;
  }
}

async function startSimulator(
  options: string,
  signal: AbortSignal,
): Promise<Pooled<SimulatorProcess>> {
  const simulator = await SimulatorProcess.start(options, signal);
  const ended = new AbortController();
  void simulator.exited.then(() => ended.abort());
  return { value: simulator, ended: ended.signal, close: () => simulator.close() };
}

function lockKey(adb: AdbServer, serial: string): string {
  return `${adb.address} ${adb.ownSerial(serial)}`;
}

async function lock(adb: AdbServer, serial: string, holder: string): Promise<() => void> {
  const attempt = await tryLock(lockKey(adb, serial), `${holder} (process ${process.pid})`);
  if ('release' in attempt) return attempt.release;
  throw busy(serial, attempt.heldBy);
}

function busy(serial: string, heldBy: string): PlayproofError {
  const message = `${serial} is busy with ${heldBy}. Wait for that to end, or stop it.`;
  return new PlayproofError('device-busy', message, { details: { device_id: serial } });
}
