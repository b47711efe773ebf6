import { IDENTITY } from '../phone/identity.ts';
import type { Link } from '../phone/link.ts';
import { Signal } from '../phone/signal.ts';

const PAIRING_CODE = '123456';
const GUID = 'adb-SIM0001-Pp4x7q';
const DEFAULT_PORT = 5555;
const SERIAL_COLUMNS = 22;

/** The adb server's view: the phone on its cable, and again over TCP after `adb connect`. */
export class DeviceList {
  readonly changed = new Signal();
  readonly #link: Link;
  readonly #serial: string;
  readonly #address: string;
  #connectedAs: string | undefined;

  constructor(link: Link, serial: string, adbdAddress: string) {
    this.#link = link;
    this.#serial = serial;
    this.#address = adbdAddress;
    link.changed.listen(() => this.changed.emit());
  }

  get serials(): string[] {
    if (this.#link.state === 'absent') return [];
    return this.#connectedAs ? [this.#serial, this.#connectedAs] : [this.#serial];
  }

  describe(format: 'short' | 'long'): string {
    const line = (serial: string, index: number): string =>
      format === 'short' ? `${serial}\t${this.#link.state}` : this.#longLine(serial, index + 1);
    return this.serials.map((serial, index) => `${line(serial, index)}\n`).join('');
  }

  /** Why the device cannot be used, in adb's words. Without a serial, any one device will do. */
  refusal(serial: string | undefined): string | undefined {
    const { serials } = this;
    if (serial !== undefined && !serials.includes(serial)) return `device '${serial}' not found`;
    if (serials.length === 0) return 'no devices/emulators found';
    if (serial === undefined && serials.length > 1) return 'more than one device/emulator';
    if (this.#link.state === 'offline') return 'device offline';
    if (this.#link.state !== 'unauthorized') return undefined;
    return [
      'device unauthorized.',
      "This adb server's $ADB_VENDOR_KEYS is not set",
      "Try 'adb kill-server' if that seems wrong.",
      'Otherwise check for a confirmation dialog on your device.',
    ].join('\n');
  }

  /** Only compares addresses: nothing is ever dialled. */
  connect(target: string): string {
    const address = withPort(target);
    const isOwn = address.replace(/^localhost:/, '127.0.0.1:') === this.#address;
    if (!isOwn || this.#link.state === 'absent') {
      return `failed to connect to '${address}': Connection refused`;
    }
    if (this.#connectedAs === address) return `already connected to ${address}`;
    this.#setConnected(address);
    const authorized = this.#link.state !== 'unauthorized';
    return authorized ? `connected to ${address}` : `failed to authenticate to ${address}`;
  }

  /** An empty target means every TCP device. */
  disconnect(target: string): { ok: boolean; text: string } {
    const address = withPort(target);
    if (target !== '' && address !== this.#connectedAs) {
      return { ok: false, text: `no such device '${address}'` };
    }
    this.#setConnected(undefined);
    return { ok: true, text: `disconnected ${target === '' ? 'everything' : address}` };
  }

  /** What mDNS has heard. */
  announcements(): string {
    return this.#link.state === 'absent'
      ? ''
      : `${GUID}\t_adb-tls-connect._tcp\t${this.#address}\n`;
  }

  pair(code: string, address: string): string {
    if (code !== PAIRING_CODE) return 'Failed: Wrong password or connection was dropped.';
    return `Successfully paired to ${address} [guid=${GUID}]`;
  }

  #setConnected(address: string | undefined): void {
    if (address === this.#connectedAs) return;
    this.#connectedAs = address;
    this.changed.emit();
  }

  #longLine(serial: string, transportId: number): string {
    const { product, model, device } = IDENTITY;
    const { state } = this.#link;
    const fields = [serial.padEnd(SERIAL_COLUMNS), state];
    const wireless = /:\d+$|\._tcp\.?$/.test(serial);
    if (!wireless) fields.push('usb:1-2');
    if (state === 'device') {
      fields.push(`product:${product}`, `model:${model.replaceAll(' ', '_')}`, `device:${device}`);
    }
    return [...fields, `transport_id:${transportId}`].join(' ');
  }
}

function withPort(target: string): string {
  return /:\d+$/.test(target) ? target : `${target}:${DEFAULT_PORT}`;
}
