import { z } from 'zod';
import { packageName } from '../../../model/fields.ts';

export const appPackage = packageName.max(255);

export const done = z.object({ ok: z.literal(true) });
