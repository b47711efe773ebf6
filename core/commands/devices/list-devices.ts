import { z } from 'zod';
import { hasCode, isDeviceProblem, PlayproofError } from '../../base/errors.ts';
import { withDeadline } from '../../base/waiting.ts';
import { adviceFor, connectionType, READY } from '../../device/adb/device-list.ts';
import { findTwins } from '../../device/adb/twins.ts';
import { type Call, defineCommand } from '../command.ts';
import { adbFor, aDevice } from './device-argument.ts';

/** A host that is switched off must not hold up the list of all the others. */
const REMOTE_PATIENCE_MS = 8000;

const listedSchema = z.object({
  device_id: z.string(),
  state: z.string(),
  type: z.enum(['emulator', 'wireless', 'physical']),
  model: z.string(),
  /** What to do about a device that is not ready. */
  advice: z.string().nullable(),
  /** Where this is a second way to a phone, the listing that stands for it. */
  same_as: z.string().nullable(),
});
type Listed = z.infer<typeof listedSchema>;

export const listDevices = defineCommand({
  summary: 'List the devices that adb knows, ready or not, also on remote adb servers.',
  effect: 'read',
  input: aDevice,
  output: z.object({
    devices: z.array(listedSchema),
    /** Of several adb servers, why each that is left out gave no list. */
    unreachable: z.array(z.string()).optional(),
  }),
  async run({ device_id }, call) {
    const serverNames = await (await call.workspace.devices()).serverNames();
    if (device_id !== undefined || serverNames.length === 0)
      return { devices: await listedBeside(device_id, call) };

    const unreachable: string[] = [];
    const excuse = (error: unknown): Listed[] => {
      if (!isDeviceProblem(error)) throw error;
      unreachable.push(error.message);
      return [];
    };
    const lists = [
      listedBeside(undefined, call),
      ...serverNames.map((name) => listedOn(name, call)),
    ];
    const devices = (await Promise.all(lists.map((list) => list.catch(excuse)))).flat();
    return { devices, unreachable };
  },
});

function listedOn(server: string, call: Call): Promise<Listed[]> {
  const silence = `The adb server "${server}" gives no answer. Start it, or its tunnel.`;
  const error = (): Error => new PlayproofError('adb-unavailable', silence);
  return withDeadline({ ms: REMOTE_PATIENCE_MS, signal: call.signal, error }, (signal) =>
    listedBeside(`@${server}`, { ...call, signal }).catch((cause: unknown) => {
      // A tunnel to a server that is down accepts, and then hangs up.
      throw hasCode(cause, 'device-failed') ? error() : cause;
    }),
  );
}

/** All that are on the same adb server as `device`. */
async function listedBeside(device: string | undefined, call: Call): Promise<Listed[]> {
  const adb = await adbFor(call, device);
  const listed = await adb.listDevices(call.signal);
  const twins = await findTwins(adb, listed, call.signal);
  return listed.map(({ serial, state, model }) => ({
    device_id: serial,
    state,
    type: connectionType(serial),
    model: model ?? 'unknown',
    advice: state === READY ? null : `It ${adviceFor(state)}`,
    same_as: twins.get(serial) ?? null,
  }));
}
