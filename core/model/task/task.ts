import { z } from 'zod';
import { formatCount, LIMITS } from '../../base/limits.ts';
import {
  formatVersion,
  fraction,
  milliseconds,
  nonEmpty,
  packageName,
  resolution,
} from '../fields.ts';
import { severitySchema } from '../finding.ts';
import { type Budgets, budgetsSchema } from '../vitals.ts';
import { actionSchema, popupActionSchema } from './action.ts';
import { anchorSchema, recognitionSchema, type Watchdog, watchdogSchema } from './recognition.ts';
import { type TextSweep, textSweepSchema } from './text-sweep.ts';

export const TASK_VERSION = 1;

const waitStillSchema = z.strictObject({
  timeout_ms: milliseconds.default(5000),
  interval_ms: milliseconds.default(200),
  threshold: fraction.default(0.01),
});
export type WaitStill = z.infer<typeof waitStillSchema>;

/** The fields that a task's `defaults` can set for every node. */
export const timingSchema = z.strictObject({
  timeout_ms: milliseconds.default(10_000),
  poll_interval_ms: milliseconds.default(1000),
  post_delay_ms: milliseconds.default(0),
  wait_still: waitStillSchema.optional(),
});

const nodeFindingSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { message: value } : value),
  z.strictObject({ message: nonEmpty, severity: severitySchema.default('warning') }),
);

export const MOST_RETRIES = 10;

const expectChangeSchema = z.strictObject({
  within_ms: milliseconds.default(3000),
  retry: z.int().min(0).max(MOST_RETRIES).default(0),
  else: nonEmpty.optional(),
});
export type ExpectChange = z.infer<typeof expectChangeSchema>;

export const nodeSchema = z.strictObject({
  step: z.union([z.string(), z.number()]).optional(),
  recognition: recognitionSchema,
  action: actionSchema,
  next: z.array(nonEmpty).default([]),
  /** Those of `next` that are subroutines: at the end of one, `next` is awaited again. */
  calls: z.array(nonEmpty).optional(),
  on_timeout: nonEmpty.optional(),
  ...timingSchema.shape,
  expect_change: expectChangeSchema.optional(),
  /** The author's reason, which leads the message where this node fails the run. */
  else: nonEmpty.optional(),
  finding: nodeFindingSchema.optional(),
  /** The action may make the app quit, so that is no finding. */
  may_exit: z.boolean().optional(),
});
export type TaskNode = z.infer<typeof nodeSchema> & { name: string };

export const popupSchema = z.strictObject({
  name: nonEmpty.default('popup'),
  recognition: anchorSchema,
  confirm: anchorSchema.optional(),
  action: popupActionSchema,
});
export type Popup = z.infer<typeof popupSchema>;

const paramValue = z.union([z.string(), z.number(), z.boolean()]);

// Nodes are parsed one by one, so that a mistake in one hides nothing about the others.
const unparsedNodes = z.record(z.string(), z.unknown());

export const taskFileSchema = z.strictObject({
  schema_version: formatVersion(TASK_VERSION),
  entry: nonEmpty,
  nodes: unparsedNodes.optional(),
  includes: z
    .array(nonEmpty)
    .max(
      LIMITS.includes,
      `lists more than ${formatCount(LIMITS.includes)} files. Join some of them.`,
    )
    .default([]),
  on_conflict: z.enum(['strict', 'overwrite']).default('strict'),
  defaults: timingSchema.optional(),
  params: z.record(z.string(), paramValue).optional(),
  watchdogs: z.array(watchdogSchema).default([]),
  popups: z.array(popupSchema).default([]),
  on_finding: nonEmpty.optional(),
  back_fallback: z.boolean().optional(),
  max_steps: z.int().min(1).optional(),
  run_timeout_ms: z.int().min(1).optional(),
  screen: resolution.optional(),
  package: packageName.optional(),
  budgets: budgetsSchema.optional(),
  text_sweep: textSweepSchema,
});

export const fragmentFileSchema = z.strictObject({
  schema_version: formatVersion(TASK_VERSION),
  nodes: unparsedNodes,
});

/** A task ready to run: includes merged, defaults and parameters applied, every link sound. */
export interface Task {
  name: string;
  entry: string;
  nodes: ReadonlyMap<string, TaskNode>;
  watchdogs: Watchdog[];
  popups: Popup[];
  on_finding?: string;
  back_fallback?: boolean;
  max_steps?: number;
  run_timeout_ms?: number;
  screen?: [width: number, height: number];
  package?: string;
  budgets?: Budgets;
  text_sweep?: TextSweep;
  /** Changes with any edit of its files. */
  version?: string;
  /** The values that were given for its parameters, apart from secrets. */
  given?: Record<string, string>;
  /** The defaults of its parameters. */
  params?: Record<string, string | number | boolean>;
  /** The values of its parameters that are passwords and the like. */
  secrets?: string[];
}

export function nodeNamed(task: Task, name: string): TaskNode {
  const node = task.nodes.get(name);
  if (!node) throw new Error(`Task "${task.name}" has no node "${name}".`);
  return node;
}

/** The nodes that a finding can jump to. */
export function skipTargets(task: Task): string[] {
  const targets = [task.on_finding, ...task.watchdogs.map((watchdog) => watchdog.skip_to)];
  return targets.filter((target) => target !== undefined);
}

export type Links = Pick<TaskNode, 'next' | 'calls' | 'on_timeout'>;

/** A node's `on_timeout`, then its `next`. */
export function branchesOf({ on_timeout, next }: Links): string[] {
  return on_timeout === undefined ? next : [on_timeout, ...next];
}

/** Where a node's line goes on. A subroutine comes back, so it is only a branch. */
export function onwardOf({ next, calls }: Links = { next: [] }): string | undefined {
  const called = new Set(calls);
  return next.find((name) => !called.has(name));
}
