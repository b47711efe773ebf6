import { z } from 'zod';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { formatVersion, milliseconds, nonEmpty, resolution } from '../fields.ts';
import { isObject, showValue } from '../json-value.ts';
import { type Recognition, recognitionWith } from '../task/recognition.ts';
import type { Task } from '../task/task.ts';
import { isFreeKey } from '../tolerant-parse.ts';

export const SUITE_VERSION = 1;
export const POLICIES = ['restart_retry', 'restart_continue', 'abort'] as const;
export const DEFAULT_MAX_RETRIES = 1;

export const paramsSchema = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()], {
    error: ({ input }) => `must be a text, a number, true or false, not ${showValue(input)}.`,
  }),
);
export type Params = z.infer<typeof paramsSchema>;

export const caseSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { task: value } : value),
  z.strictObject(
    { task: nonEmpty, params: paramsSchema.default({}) },
    {
      error: ({ code, input }) =>
        code === 'invalid_type'
          ? `must be a task's name, or { "task": …, "params": … }, not ${showValue(input)}.`
          : undefined,
    },
  ),
);
export type ListedCase = z.infer<typeof caseSchema>;

export const landingWaitSchema = z.object({
  timeout_ms: milliseconds.default(8000),
  poll_interval_ms: milliseconds.default(1500),
});

/** What must show after each case. */
export type Landing = Recognition & z.infer<typeof landingWaitSchema>;

/** Whether a landing, as written, turns the check off. */
export function isNoLanding(written: unknown): boolean {
  return written === null || (isObject(written) && Object.keys(written).every(isFreeKey));
}

export const landingSchema = z.preprocess(
  (value) => (isNoLanding(value) ? null : value),
  recognitionWith<Landing>(landingWaitSchema.shape).nullable(),
);

export const suiteFileSchema = z.strictObject({
  schema_version: formatVersion(SUITE_VERSION),
  name: nonEmpty.optional(),
  cases: z
    .array(caseSchema)
    .min(1)
    .max(
      LIMITS.suiteCases,
      `lists more than ${formatCount(LIMITS.suiteCases)} cases. Split the suite up.`,
    ),
  // Only a suite of nothing but recipes can do without these two.
  resume_after: nonEmpty.optional(),
  case_entry: nonEmpty.optional(),
  landing: landingSchema,
  on_case_failure: z.enum(POLICIES).default(POLICIES[0]),
  max_retries: z.int().min(0).default(DEFAULT_MAX_RETRIES),
  full_boot_cases: z.array(nonEmpty).default([]),
  params: paramsSchema.default({}),
  screen: resolution.optional(),
});

export interface Case {
  /** As the suite lists it. */
  name: string;
  task: Task;
  /** It has no way in but its first step, and so always starts cold. */
  isRecipe: boolean;
  /** The parameters that the suite sets for this case alone, with the values that hold. */
  ownParams: ReadonlyMap<string, string>;
  /** The values that its start-up is filled with, such as the account to log in to. */
  startUpParams: ReadonlyMap<string, string>;
}

/** A suite ready to run: each case loaded with its parameters, and checked. */
export interface Suite extends Omit<z.infer<typeof suiteFileSchema>, 'name' | 'cases'> {
  name: string;
  cases: Case[];
}
