import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import type { AdbServer } from '../../device/adb/adb-server.ts';
import { nonEmpty } from '../../model/fields.ts';
import { type Call, noticesTo } from '../command.ts';
import type { DeviceRequest, OpenDevice } from './device-access.ts';

/** A serial or `sim[:OPTIONS]`. It can be left out where only one device is connected. */
export const deviceId = nonEmpty.max(2000).optional();

export const aDevice = z.strictObject({ device_id: deviceId });

export const deviceIds = z.array(deviceId.unwrap()).min(1).max(LIMITS.suiteDevices);

/** Opens a device for the length of `work`, and passes its notices on to the caller. */
export async function withDevice<T>(
  call: Call,
  request: Pick<DeviceRequest, 'device' | 'holder' | 'needsStream'>,
  work: (open: OpenDevice) => Promise<T>,
): Promise<T> {
  const devices = await call.workspace.devices();
  return devices.use({ ...request, signal: call.signal, onNotice: noticesTo(call) }, work);
}

/** The adb server through which a device is reached. */
export async function adbFor({ workspace, signal }: Call, device?: string): Promise<AdbServer> {
  return (await workspace.devices()).adb(device, signal);
}
