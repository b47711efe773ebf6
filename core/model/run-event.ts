import type { Finding, Gathered } from './finding.ts';
import type { Point } from './geometry.ts';
import type { ActionResult, AppBuild, DeviceFacts, Ending } from './run-result.ts';
import type { Hit, Miss } from './sighting.ts';
import type { Budgets, VitalsSample } from './vitals.ts';

export const TRACE_VERSION = 1;

/** What it took to enter a node. */
export type Arrival = 'direct' | 'popup' | 'back' | 'recovery';

/** Something about the device or the tool that the user should know, and that is no finding. */
export interface Notice {
  code: string;
  message: string;
}

export interface RunHeader {
  schema_version: number;
  run_id: string;
  task: string;
  device: string;
  budgets?: Budgets;
}

export type RunEventBody =
  | ({ event: 'run_started' } & RunHeader)
  | { event: 'device_described'; facts: DeviceFacts }
  | { event: 'app_identified'; app: AppBuild }
  | { event: 'vitals'; sample: VitalsSample }
  | { event: 'agent_resume'; node: string }
  | { event: 'wait_started'; candidates: string[]; timeout_ms: number }
  /** At most one a poll interval for each candidate. */
  | { event: 'miss'; node: string; miss: Miss }
  | { event: 'wait_ended'; attempts: [node: string, count: number][] }
  | {
      event: 'node_recognized';
      node: string;
      label: string;
      hit: Hit;
      arrival: Arrival;
      does: string;
    }
  /** A small picture of the screen at a step, counted from 0, once it is on disk. */
  | { event: 'thumbnail'; step: number; file: string }
  | { event: 'action'; node: string; type: string; result: ActionResult; point?: Point }
  | { event: 'waited_still'; node: string; rounds: number; still: boolean }
  | { event: 'popup_dismissed'; name: string; ok: boolean; hit: Hit; does: string }
  | { event: 'back_fallback'; candidates: string[] }
  | { event: 'timeout_recovery'; node: string; recovery: string }
  | { event: 'bug_skip'; node: string | null; target: string }
  | { event: 'agent_handoff'; node: string }
  | { event: 'finding'; finding: Finding }
  /** A finding's files, once they are on disk. Paths are relative to the run's folder. */
  | ({ event: 'evidence'; seq: number } & Gathered)
  | ({ event: 'notice' } & Notice)
  | ({ event: 'run_finished' } & Ending);

/** A line of `trace.jsonl`. Progress, reports and statistics are all folds over these. */
export type RunEvent = RunEventBody & {
  /** Milliseconds since the run began. */
  t: number;
  time: string;
};
