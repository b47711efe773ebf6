import { z } from 'zod';
import { boxSchema, pointSchema } from './sighting.ts';

export const REPLAY_CACHE_VERSION = 1;

/** Where a text was found last time. */
export const rememberedSchema = z.object({
  bbox: boxSchema,
  center: pointSchema,
  text: z.string(),
  screen: z.tuple([z.number(), z.number()]),
  /** Seconds since 1970. */
  ts: z.union([z.number(), z.string()]),
  /** What the node was looking for. Once that is edited, the place says nothing. */
  expected: z.string().optional(),
});
export type Remembered = z.infer<typeof rememberedSchema>;

/** The part of the cache for one task on one device: by node, and `#<i>` for each combination. */
export interface ReplayMemory {
  get(key: string): Remembered | undefined;
  set(key: string, place: Remembered): void;
}
