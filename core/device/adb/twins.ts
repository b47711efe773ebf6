import { PlayproofError } from '../../base/errors.ts';
import { withDeadline } from '../../base/waiting.ts';
import { propertyIn } from '../facts.ts';
import { Link } from '../link.ts';
import { shapes } from '../shell/command-shapes.ts';
import { Shell } from '../shell/shell.ts';
import type { AdbServer } from './adb-server.ts';
import { connectionType, type ListedDevice, READY, withoutServerName } from './device-list.ts';
import { wifiAddressOf } from './wireless.ts';

/** A phone that has left the network stays listed as ready for a while, and must not hold up the list. */
const PATIENCE_MS = 5000;

/** What a listed device says of itself. */
export interface Identity {
  serial: string;
  /** The output of `getprop`. */
  properties: string;
  wifiAddress: string | undefined;
}

/** For each listing of a phone that has another, that other one. */
export async function findTwins(
  adb: AdbServer,
  devices: ListedDevice[],
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const phones = devices
    .filter(({ serial, state }) => state === READY && connectionType(serial) !== 'emulator')
    .map(({ serial }) => serial);
  if (phones.length < 2 || !phones.some(isWireless)) return new Map();
  const identities = await Promise.all(phones.map((serial) => identify(adb, serial, signal)));
  return twinsAmong(identities.filter((each) => each !== undefined));
}

/** A cable is the better link, so it stands for the phone. */
export function twinsAmong(identities: Identity[]): Map<string, string> {
  const firsts = new Map<string, string>();
  const twins = new Map<string, string>();
  const cablesFirst = identities.toSorted(
    (a, b) => Number(isWireless(a.serial)) - Number(isWireless(b.serial)),
  );
  for (const identity of cablesFirst) {
    const key = keyOf(identity);
    if (key === undefined) continue;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, identity.serial);
    else if (isWireless(identity.serial)) twins.set(identity.serial, first);
  }
  return twins;
}

/**
 * Cheap phones share a serial number, but not a Wi-Fi address. Cloned emulators share both, and
 * show themselves by being reached at another address than their own.
 */
function keyOf({ serial, properties, wifiAddress }: Identity): string | undefined {
  const host = /^(.*):\d+$/.exec(withoutServerName(serial))?.[1] ?? wifiAddress;
  const isEmulator = ['ro.kernel.qemu', 'ro.boot.qemu'].some(
    (name) => propertyIn(properties, name) === '1',
  );
  if (isEmulator || wifiAddress === undefined || host !== wifiAddress) return undefined;
  return `${propertyIn(properties, 'ro.serialno')} ${wifiAddress}`;
}

function isWireless(serial: string): boolean {
  return connectionType(serial) === 'wireless';
}

/** Undefined where the device does not say. */
async function identify(
  adb: AdbServer,
  serial: string,
  signal: AbortSignal,
): Promise<Identity | undefined> {
  const link = new Link(adb, serial, 0);
  const shell = new Shell(adb, link);
  const error = (): Error => new PlayproofError('device-timeout', `${serial} did not answer.`);
  try {
    const [properties, wifiAddress] = await withDeadline(
      { ms: PATIENCE_MS, signal, error },
      (bounded) =>
        Promise.all([shell.text(shapes.properties(), bounded), wifiAddressOf(shell, bounded)]),
    );
    return { serial, properties, wifiAddress };
  } catch (cause) {
    if (signal.aborted || !(cause instanceof PlayproofError)) throw cause;
    return undefined;
  } finally {
    link.end(new Error('The device has been identified.'));
  }
}
