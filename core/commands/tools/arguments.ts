import { z } from 'zod';

export const nothing = z.strictObject({});

/** Of a task, a suite, a node or a template. */
export const aName = z.string().min(1).max(300);

export const succeeded = z.object({ ok: z.literal(true) });
