import { z } from 'zod';
import { nonEmpty } from '../fields.ts';
import { severitySchema } from '../finding.ts';

export const SCRIPTS = ['han', 'kana', 'hangul', 'cyrillic', 'latin'] as const;
export type Script = (typeof SCRIPTS)[number];

const sweepSchema = z.strictObject({
  /** The scripts that this build must not show. */
  rule_out: z.array(z.enum(SCRIPTS)).default([]),
  /** Texts that are meant to be there. */
  ignore: z.array(nonEmpty.max(1000)).max(10_000).default([]),
  severity: severitySchema.default('warning'),
});
export type TextSweep = z.infer<typeof sweepSchema>;

/** A task's `text_sweep`: its settings, or just true or false. */
export const textSweepSchema = z.preprocess((value) => {
  if (typeof value !== 'boolean') return value;
  return value ? {} : undefined;
}, sweepSchema.optional());
