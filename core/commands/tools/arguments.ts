import { z } from 'zod';
import { deviceId } from '../devices/device-argument.ts';

export const nothing = z.strictObject({});
export const aDevice = z.strictObject({ device_id: deviceId });

/** Of a task, a suite, a node or a template. */
export const aName = z.string().min(1).max(300);

export const succeeded = z.object({ ok: z.literal(true) });
