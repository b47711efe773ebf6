import { PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import type { Finding } from '../../model/finding.ts';
import type { MonitorStatus } from '../../model/monitor.ts';
import type { Notice } from '../../model/run-event.ts';
import { Turns } from '../../model/turns.ts';
import { type Call, quietly } from '../command.ts';
import { withDevice } from '../devices/device-argument.ts';
import { Housekeeping } from '../upkeep/housekeeping.ts';
import type { Service, Workspace } from '../workspace.ts';
import { Monitor, type MonitorSettings } from './monitor.ts';

export interface MonitorUpdate {
  /** The device as its monitor's starter named it, such as `sim`. */
  device: string;
  status: MonitorStatus;
  finding?: Finding;
  notice?: Notice;
}

export interface Watcher {
  device: string;
  monitor: Monitor;
  ended: Promise<void>;
}

/** Each device's latest monitor. They belong to no caller, and go on until the project closes. */
export class Monitors implements Service {
  readonly updates = new Listeners<MonitorUpdate>();
  readonly #bySerial = new Map<string, Watcher>();
  /** Starts take turns, so that two at once cannot leave a device with two monitors. */
  readonly #starts = new Turns();

  constructor(private readonly workspace: Workspace) {}

  get isBusy(): boolean {
    return [...this.#bySerial.values()].some(({ monitor }) => monitor.status().running);
  }

  snapshot(): MonitorUpdate[] {
    return [...this.#bySerial.values()].map(({ device, monitor }) => ({
      device,
      status: monitor.status(),
    }));
  }

  start(
    device: string | undefined,
    settings: MonitorSettings,
    call: Call,
  ): Promise<MonitorStatus & { restarted: boolean }> {
    return this.#starts.take(() => this.#start(device, settings, call));
  }

  /** By its serial or the name that it was started with. Neither is needed where there is one. */
  find(device: string | undefined): Watcher {
    const all = [...this.#bySerial];
    const [found, another] = all.filter(
      ([serial, watcher]) => device === undefined || device === serial || device === watcher.device,
    );
    if (found && !another) return found[1];
    const message = found
      ? `Name a device. These have a monitor: ${all.map(([serial]) => serial).join(', ')}.`
      : `${device === undefined ? 'No device has had a' : `${device} has had no`} monitor. Start one.`;
    throw new PlayproofError('bad-argument', message);
  }

  /** Resolves once its sentinel has reported. Returns whether it had been running. */
  async stop({ monitor, ended }: Watcher): Promise<boolean> {
    const { running } = monitor.status();
    monitor.stop();
    await ended;
    return running;
  }

  async close(): Promise<void> {
    await this.#starts.drained();
    await Promise.all([...this.#bySerial.values()].map((watcher) => this.stop(watcher)));
  }

  #start(
    name: string | undefined,
    settings: MonitorSettings,
    call: Call,
  ): Promise<MonitorStatus & { restarted: boolean }> {
    void this.workspace.service(Housekeeping).begin();
    return new Promise((resolve, reject) => {
      // The device stays open for as long as this work lasts, long after the caller has its answer.
      const ended: Promise<void> = withDevice(
        quietly(call),
        { device: name, needsStream: true },
        async (open) => {
          const { serial } = open.device;
          const device = name ?? serial;
          const previous = this.#bySerial.get(serial);
          const restarted = previous !== undefined && (await this.stop(previous));

          const publish = (news: object = {}): void =>
            this.updates.emit({ device, status: monitor.status(), ...news });
          const monitor = new Monitor(this.workspace, open, settings, publish);
          await monitor.prepare();
          this.#bySerial.set(serial, { device, monitor, ended });
          resolve({ ...monitor.status(), restarted });
          publish();
          await monitor
            .watch()
            .finally(open.device.link.notices.add((notice) => publish({ notice })));
          publish();
        },
      ).catch(reject);
    });
  }
}
