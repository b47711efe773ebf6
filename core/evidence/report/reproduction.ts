import { type Finding, shortestWaySchema } from '../../model/finding.ts';
import type { RunReport, Step } from '../../model/run-result.ts';
import { isAnotherApps } from './facts.ts';
import { clipLine, timeInRun } from './format.ts';

const MAX_INSTRUCTIONS = 100;

/** A step is timed by one clock and a finding by another. */
const CLOCK_SLACK_MS = 50;

export interface Reproduction {
  /** What a person must do, in order. */
  instructions: string[];
  /** How many came before those, and are left out. */
  omitted: number;
  /** The last step that tapped. */
  lastTap: Step | undefined;
}

/** These are raised as their node is recognised, before its action. */
function precedesAction({ type, node }: Finding, step: Step): boolean {
  return (type === 'anomaly_node' || type === 'anchor_drift') && step.node === node;
}

/** The index of the step during or after which a finding came, or -1. */
export function stepIndexOf(finding: Finding, report: RunReport): number {
  const t = timeInRun(report, finding.time);
  const own = report.steps.findLastIndex(
    (step) => step.t <= t + CLOCK_SLACK_MS && precedesAction(finding, step),
  );
  return own >= 0 ? own : report.steps.findLastIndex((step) => step.t <= t);
}

/** What was done between the last restart of the app and a finding. */
export function reproductionOf(finding: Finding, report: RunReport): Reproduction {
  const count = isAnotherApps(finding) ? 0 : stepIndexOf(finding, report) + 1;
  const steps = report.steps.slice(0, count);
  const last = steps.at(-1);
  const unacted = last && precedesAction(finding, last) ? last : undefined;
  const restart = steps.findLastIndex((step) => step.restarts && step !== unacted);
  const since = steps.slice(Math.max(0, restart));

  const shortest = shortestWaySchema.safeParse(finding.extra).data?.shortest_way;
  const done =
    shortest ??
    since.flatMap((step) => [
      ...(step === steps[restart] ? [] : step.preceded_by),
      ...(step.does && step !== unacted ? [step.does] : []),
    ]);
  return {
    instructions: done.slice(-MAX_INSTRUCTIONS).map(clipLine),
    omitted: Math.max(0, done.length - MAX_INSTRUCTIONS),
    lastTap: since.findLast((step) => step.tap && step !== unacted),
  };
}
