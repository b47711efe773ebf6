import type { Clock } from '../../base/clock.ts';
import { isDeviceProblem, messageOf } from '../../base/errors.ts';
import { countBySeverity } from '../../model/finding.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { Attempt, Boot } from '../../model/suite/suite-result.ts';
import type { Case, Landing, Suite } from '../../model/suite/suite.ts';
import { STOPPED } from '../endings.ts';
import { toSeconds } from './summarize.ts';

/** One go at one case. */
export interface Turn extends Case {
  index: number;
  attempt: number;
  boot: Boot;
}

export type Touchdown = Pick<Attempt, 'landing_reason' | 'landing_screenshot'> & {
  landed: boolean;
};

/** The device, as a suite uses it. */
export interface CasePlayer {
  serial: string;
  isConnected(): boolean;
  /** An ordinary run. */
  play(
    turn: Turn,
    startAfter: string | undefined,
    onNode: (node: string) => void,
  ): Promise<RunResult>;
  land(turn: Turn, landing: Landing): Promise<Touchdown>;
}

export interface SuiteContext {
  suite: Suite;
  player: CasePlayer;
  clock: Clock;
  signal: AbortSignal;
}

export function skipped(name: string, index: number): Attempt {
  return {
    case: name,
    index,
    attempt: 0,
    boot: null,
    status: 'skipped',
    ok: false,
    landed: null,
    landing_reason: null,
    landing_screenshot: null,
    duration_s: 0,
    boot_s: null,
    steps: 0,
    error: null,
    findings_count: 0,
    severity_counts: {},
    findings: [],
    report_path: null,
    report_html_path: null,
    export_path: null,
    handoff: null,
    retried: false,
  };
}

/** Plays a case and awaits its landing. It never throws: every ending is in the record. */
export async function makeAttempt(
  { suite, player, clock, signal }: SuiteContext,
  turn: Turn,
  onNode: (node: string) => void,
): Promise<Attempt> {
  const startedAt = clock.now();
  const record = { ...skipped(turn.name, turn.index), attempt: turn.attempt, boot: turn.boot };
  try {
    const startAfter = turn.boot === 'resume' ? suite.resume_after : undefined;
    const run = await player.play(turn, startAfter, onNode);
    const caseEntry = turn.isRecipe ? undefined : suite.case_entry;
    Object.assign(record, fromRun(run, caseEntry));
    if (run.ok && caseEntry !== undefined && record.boot_s === null) {
      Object.assign(record, neverBegan(run, caseEntry));
    } else if (run.ok && suite.landing) {
      Object.assign(record, await player.land(turn, suite.landing));
    }
  } catch (error) {
    Object.assign(
      record,
      signal.aborted ? { status: 'stopped', error: STOPPED.error } : fromError(error),
    );
  }
  const ok = record.status === 'completed' && record.landed !== false;
  return { ...record, ok, duration_s: toSeconds(clock.now() - startedAt) };
}

/** A run can complete, and the landing show, although none of the case's own steps was played. */
function neverBegan({ steps }: RunResult, caseEntry: string): Partial<Attempt> {
  const last = steps.at(-1)?.node;
  const ending = last === undefined ? 'had no steps' : `ended at '${last}'`;
  return {
    status: 'failed',
    error: `The run ${ending} and never reached '${caseEntry}', so it tested nothing. Make the start-up lead there.`,
  };
}

function fromError(error: unknown): Partial<Attempt> {
  return {
    status: 'error',
    error: messageOf(error),
    ...(isDeviceProblem(error) && { cause: 'device' }),
  };
}

function fromRun(run: RunResult, caseEntry: string | undefined): Partial<Attempt> {
  const { status, cause, error, handoff, steps, report } = run;
  const enteredAt = steps.find(({ node }) => node === caseEntry)?.t;
  // The finding that a device problem leaves only repeats the error, and is no finding in the game.
  const findings = run.findings
    .filter(({ type }) => !cause || type !== 'task_failure')
    .map(({ type, severity, node, message }) => ({ type, severity, node, message }));
  return {
    ...(cause ? { status: 'error', cause } : { status }),
    error,
    handoff,
    boot_s: enteredAt === undefined ? null : toSeconds(enteredAt),
    steps: steps.length,
    findings_count: findings.length,
    severity_counts: countBySeverity(findings),
    findings,
    report_path: report.report_path,
    report_html_path: report.report_html_path,
    export_path: report.export_path,
  };
}
