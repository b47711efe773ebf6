import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import type { AdbSettings } from '../../device/adb/adb-server.ts';
import { type Call, defineWatch } from '../command.ts';
import { listDevices } from '../devices/list-devices.ts';

const RETRY_MS = 1500;

export interface DeviceListing extends z.output<typeof listDevices.output> {
  /** Why no list can be had. */
  problem: { code: string; message: string } | null;
}

type Address = Omit<AdbSettings, 'timeoutMs'>;

export const watchDevices = defineWatch({
  summary: 'Send the list of devices at once, and whenever one comes, goes or changes its state.',
  input: z.strictObject({}),
  async watch(_, call, send: (listing: DeviceListing) => void) {
    let sent = Promise.resolve();
    // One at a time, or an older list could be sent after a newer.
    const refresh = (): Promise<void> =>
      (sent = sent.then(async () => send(await listingOf(call))));
    // Read each time, since the user may just have said where adb is.
    const local = async (): Promise<Address> => (await call.workspace.settings()).adb;
    const remote = (await call.workspace.settings().catch(() => undefined))?.adbServers ?? [];
    const addresses = [local, ...remote.map((address) => async () => address)];
    await Promise.all(addresses.map((address) => trackServer(address, refresh, call)));
  },
});

/** The tracker's own list has no models. */
async function listingOf(call: Call): Promise<DeviceListing> {
  try {
    return { ...(await listDevices.run({}, call)), problem: null };
  } catch (error) {
    if (call.signal.aborted || !(error instanceof PlayproofError)) throw error;
    return { devices: [], problem: { code: error.code, message: error.message } };
  }
}

/** Tells of each change on one adb server, and of each failure to reach it. */
async function trackServer(
  address: () => Promise<Address>,
  onChange: () => Promise<void>,
  { workspace, signal }: Call,
): Promise<never> {
  const { AdbServer } = await import('../../device/adb/adb-server.ts');
  const timeoutMs = workspace.project.config.adb.timeout_s * 1000;
  let told: string | undefined;
  for (;;) {
    try {
      const adb = await AdbServer.reach({ ...(await address()), timeoutMs }, signal);
      told = undefined;
      for await (const _ of adb.trackDevices(signal)) await onChange();
    } catch (error) {
      if (signal.aborted || !(error instanceof PlayproofError)) throw error;
      if (told !== error.message) await onChange();
      told = error.message;
    }
    await sleep(systemClock, RETRY_MS, signal);
  }
}
