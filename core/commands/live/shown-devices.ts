import type { Dump } from '../../agent/scene.ts';
import { PlayproofError } from '../../base/errors.ts';
import { Finger } from '../../device/input/finger.ts';
import { Turns } from '../../model/turns.ts';
import type { OpenDevice } from '../devices/device-access.ts';

/** A device that a mirror shows. */
export class ShownDevice {
  readonly finger: Finger;
  /** The newest dump taken in the background. */
  dump: Dump | undefined;
  /** Input arrives as separate calls, and must reach the phone in their order. */
  readonly inputs = new Turns();

  constructor(
    readonly open: OpenDevice,
    /** Aborts when the mirror closes, or loses the device. */
    readonly signal: AbortSignal,
  ) {
    this.finger = new Finger(open.device);
    signal.addEventListener('abort', () => this.finger.cancel());
  }
}

/** The devices on show, so that a touch finds its device without asking adb. */
export class ShownDevices {
  readonly #shown = new Map<ShownDevice, string>();

  add(deviceId: string, open: OpenDevice, signal: AbortSignal): void {
    const shown = new ShownDevice(open, signal);
    this.#shown.set(shown, deviceId);
    signal.addEventListener('abort', () => this.#shown.delete(shown));
  }

  get latest(): string | undefined {
    return [...this.#shown.values()].at(-1);
  }

  find(deviceId: string | undefined): ShownDevice | undefined {
    return [...this.#shown].find(([, id]) => id === deviceId)?.[0];
  }

  get(deviceId: string): ShownDevice {
    const shown = this.find(deviceId);
    if (shown) return shown;
    const message = `${deviceId} is not in the mirror. Wait for its picture, and try again.`;
    throw new PlayproofError('device-not-ready', message);
  }
}
