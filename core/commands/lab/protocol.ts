import { z } from 'zod';
import { attemptSchema } from '../../model/suite/suite-result.ts';

// What a suite and its workers tell each other through Redis. The names hold the version, so that
// hosts which would misread each other never meet.

export const QUEUE_PREFIX = 'playproof';
export const QUEUE_NAME = 'cases-v1';
/** A sorted set of the phones on offer, by the second at which each was last heard of. */
export const PHONES_KEY = `${QUEUE_PREFIX}:phones-v1`;

/** It holds a suite's batch, and expires unless the suite keeps renewing it. */
export function batchKey(id: string): string {
  return `${QUEUE_PREFIX}:batch-v1:${id}`;
}

/** One run of a suite. Its paths are from the shared folder, with `/`. */
export const batchSchema = z.object({
  id: z.string(),
  /** The shared folder, as the suite's own host has it. */
  share: z.string(),
  project: z.string(),
  templates: z.string(),
  suite: z.string(),
  params: z.record(z.string(), z.string()),
  findings: z.string(),
  suiteFolder: z.string(),
  exports: z.string().optional(),
});
export type Batch = z.infer<typeof batchSchema>;
/** Before the suite has begun, and has a folder. */
export type DraftBatch = Omit<Batch, 'suiteFolder'>;

export const jobSchema = z.object({
  batch: z.string(),
  index: z.int().min(1),
  attempt: z.int().min(1),
  avoid: z.array(z.string()),
});
export type LabJob = z.infer<typeof jobSchema>;

export const startSchema = z.object({
  case: z.string(),
  device: z.string(),
  boot: z.enum(['full', 'resume']),
});
export type Start = z.infer<typeof startSchema>;

export const replySchema = z.object({
  /** Null where the worker has left the job for another. Its paths are from the shared folder. */
  attempt: attemptSchema.nullable(),
  /** Why it has, where somebody should mend that. */
  refusal: z.object({ phone: z.string(), reason: z.string() }).optional(),
});
export type Reply = z.infer<typeof replySchema>;
