import { PlayproofError } from '../../base/errors.ts';

export interface ListedDevice {
  serial: string;
  /** adb's word for it. Only `device` is usable. */
  state: string;
  model: string | null;
}

export const READY = 'device';
/** The state of a device that adb does not list. */
export const ABSENT = 'absent';
/** The state of every device while the adb server is gone. */
export const NO_SERVER = 'unreachable';

const STATES =
  'device|offline|unauthorized|authorizing|connecting|recovery|rescue|sideload|bootloader|' +
  'host|detached|unknown';

// A serial can hold spaces, even a leading one, so a line is cut at its state, not at a column.
const LINE = new RegExp(String.raw`^(.*\S)\s+(${STATES})(?!\S)(.*)$`, 's');
/** This state goes on as a sentence, which may hold the name of another. */
const FORBIDDEN_LINE = /^(.*?\S)\s+(no permissions)\b(.*)$/s;

/** Reads the list of `adb devices`, with or without `-l`. */
export function parseDeviceList(text: string): ListedDevice[] {
  return text.split(/\r?\n/).flatMap((line) => {
    const [, serial, state, details = ''] = FORBIDDEN_LINE.exec(line) ?? LINE.exec(line) ?? [];
    if (serial === undefined || state === undefined) return [];
    return [{ serial, state, model: /\bmodel:(\S+)/.exec(details)?.[1] ?? null }];
  });
}

export function connectionType(serial: string): 'emulator' | 'wireless' | 'physical' {
  const own = withoutServerName(serial);
  if (own.includes('emulator')) return 'emulator';
  return /:\d+$|\._adb(-tls-connect)?\._tcp/.test(own) ? 'wireless' : 'physical';
}

/** A remote server's devices go by `SERIAL@name`. */
export function withoutServerName(serial: string): string {
  return serial.replace(/@[\w.-]+$/, '');
}

/** Finishes the sentence "<serial> …" for a state other than ready. */
export function adviceFor(state: string): string {
  switch (state) {
    case ABSENT:
      return 'is not connected. Check the cable or the Wi-Fi link, and that USB debugging is on.';
    case NO_SERVER:
      return 'cannot be reached, because its adb server has stopped. Start that again.';
    case 'unauthorized':
    case 'authorizing':
      return 'has not authorised this computer. Unlock it and accept the USB debugging prompt.';
    case 'offline':
    case 'connecting':
      return 'is offline. Unplug it and plug it in again, or connect to it again.';
    case 'no permissions':
      return 'may not be opened by this user. Add a udev rule for it, or join the plugdev group.';
    default:
      return `is in ${state} mode. Restart it into Android.`;
  }
}

/** The device named, or else the only one, provided that it is ready. `excuses` may explain an absence. */
export function chooseDevice(
  devices: ListedDevice[],
  serial: string | undefined,
  excuses: string[] = [],
): ListedDevice {
  const ready = devices.filter(({ state }) => state === READY);
  if (serial === undefined && ready.length > 1) {
    const message = `Several devices are connected. Choose one with --device: ${listOf(ready)}.`;
    throw new PlayproofError('bad-argument', message);
  }

  const device =
    serial === undefined
      ? (ready[0] ?? devices[0])
      : devices.find((each) => each.serial === serial);
  if (device?.state === READY) return device;
  if (device) {
    throw new PlayproofError('device-not-ready', `${device.serial} ${adviceFor(device.state)}`);
  }

  if (serial === undefined) {
    const message =
      'No device is connected. Plug in a phone with USB debugging on, or use --device sim.';
    throw new PlayproofError('device-missing', [message, ...excuses].join('\n'));
  }
  const others = devices.length > 0 ? ` Connected: ${listOf(devices)}.` : '';
  throw new PlayproofError(
    'device-missing',
    [`${serial} ${adviceFor(ABSENT)}${others}`, ...excuses].join('\n'),
  );
}

function listOf(devices: ListedDevice[]): string {
  return devices.map(({ serial }) => `"${serial}"`).join(', ');
}
