import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { readUserSettings } from '../../project/user-settings.ts';
import { type Call, defineWatch } from '../command.ts';
import { listDevices } from '../connection-commands.ts';

const RETRY_MS = 1500;

export interface DeviceListing extends z.output<typeof listDevices.output> {
  /** Why no list can be had. */
  problem: { code: string; message: string } | null;
}

export const watchDevices = defineWatch({
  summary: 'Send the list of devices at once, and whenever one comes, goes or changes its state.',
  input: z.strictObject({}),
  async watch(_, call, send: (listing: DeviceListing) => void) {
    for (;;) {
      try {
        await follow(call, send);
      } catch (error) {
        if (call.signal.aborted || !(error instanceof PlayproofError)) throw error;
        send({ devices: [], problem: { code: error.code, message: error.message } });
      }
      await sleep(systemClock, RETRY_MS, call.signal);
    }
  },
});

/** Until the adb server goes away. */
async function follow(call: Call, send: (listing: DeviceListing) => void): Promise<void> {
  const { AdbServer } = await import('../../device/adb/adb-server.ts');
  // Read each time, since the user may just have said where adb is.
  const { adb: address } = await readUserSettings();
  const timeoutMs = call.workspace.project.config.adb.timeout_s * 1000;
  const adb = await AdbServer.reach({ ...address, timeoutMs }, call.signal);

  // The tracker's own list has no models.
  for await (const _ of adb.trackDevices(call.signal)) {
    send({ ...(await listDevices.run({}, call)), problem: null });
  }
}
