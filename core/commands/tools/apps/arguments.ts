import { z } from 'zod';
import { packageName } from '../../../model/fields.ts';
import { deviceId } from '../../devices/device-argument.ts';

export const appPackage = packageName.max(255);

export const anApp = z.strictObject({ device_id: deviceId, package: appPackage });
