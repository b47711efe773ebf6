import { z } from 'zod';
import { diagnosisSchema } from './diagnosis.ts';
import { boxSchema } from './sighting.ts';

/** A recognition, tried on one frame of a past run. */
export const frameTrialSchema = z.object({
  /** The run's folder, from the findings folder, and the frame's file in there. */
  run: z.string(),
  file: z.string(),
  /** What the run made of it at the time. */
  outcome: z.enum(['passed', 'missed']),
  hit: z.boolean(),
  score: z.number(),
  box: boxSchema.optional(),
  /** Why it misses. */
  reason: z.string().optional(),
  /** How many places match, where the node does not say which it means. */
  matches: z.number().optional(),
  /** The score that it needs, where it has barely more. */
  thin: z.number().optional(),
});
export type FrameTrial = z.infer<typeof frameTrialSchema>;

export const nodeRetestSchema = z.object({
  node: z.string(),
  label: z.string(),
  /** The worst that was found. `untried` has no frame, or nothing to recognise. */
  status: z.enum(['misses', 'twice', 'thin', 'ok', 'untried']),
  message: z.string(),
  trials: z.array(frameTrialSchema),
});
export type NodeRetest = z.infer<typeof nodeRetestSchema>;

export const taskRetestSchema = z.object({
  task: z.string(),
  /** How many past runs had frames. */
  runs: z.number(),
  nodes: z.array(nodeRetestSchema),
  /** What could not be tried, and why. */
  notes: z.array(z.string()),
});
export type TaskRetest = z.infer<typeof taskRetestSchema>;

export function isFlagged({ status }: NodeRetest): boolean {
  return status !== 'ok' && status !== 'untried';
}

export const REPAIR_KINDS = [
  'widen_roi',
  'move_roi',
  'accept_text',
  'replace_text',
  'add_template',
  'replace_template',
  'lower_threshold',
  'add_scale',
  'set_screen',
] as const;
export type RepairKind = (typeof REPAIR_KINDS)[number];

export const repairSchema = z.object({
  kind: z.enum(REPAIR_KINDS),
  summary: z.string(),
  /** Such as "Hits 12 of 12 frames that passed, and the one that failed." */
  proof: z.string(),
  /** Reasons to look twice before saving it. */
  doubts: z.array(z.string()),
  /** On the frame that failed, and then on those that passed, newest first. */
  trials: z.array(frameTrialSchema),
});
export type Repair = z.infer<typeof repairSchema>;

export const repairOfferSchema = z.object({
  task: z.string(),
  run: z.string(),
  /** What that run was given for the task's parameters, apart from secrets. */
  params: z.record(z.string(), z.string()),
  diagnosis: diagnosisSchema,
  /** The frame of the miss, in the run's folder. Null where none was kept, or it is gone. */
  frame: z.string().nullable(),
  /** The best proven first, each with the file that it would change, from the tasks folder. */
  repairs: z.array(repairSchema.extend({ file: z.string() })),
  /** What to do instead, where there is no repair. */
  advice: z.string().nullable(),
});
export type RepairOffer = z.infer<typeof repairOfferSchema>;

/** Such as "12 of 12 frames that passed". */
export function tallyOf(trials: FrameTrial[]): string {
  const passed = trials.filter(({ outcome }) => outcome === 'passed');
  const hits = passed.filter(({ hit }) => hit).length;
  return `${hits} of ${passed.length} ${passed.length === 1 ? 'frame' : 'frames'} that passed`;
}
