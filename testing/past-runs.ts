import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { localIsoTime } from '../core/base/clock.ts';
import { fingerprintOf } from '../core/evidence/fingerprint.ts';
import { ReportFold } from '../core/evidence/fold-report.ts';
import { safeName } from '../core/evidence/run-folder.ts';
import { countBySeverity, type Finding } from '../core/model/finding.ts';
import { type NodeStats, nodeStatsSchema } from '../core/model/node-stats.ts';
import { OK, type RunReport, type Step } from '../core/model/run-result.ts';

export type PastFinding = Pick<Finding, 'type' | 'message'> & Partial<Finding>;

export interface PastRun extends Partial<
  Pick<RunReport, 'task' | 'device' | 'status' | 'cause' | 'app'>
> {
  at: Date;
  /** Version 1.N.0 of the game. */
  build?: number;
  /** The nodes entered, each at once unless `stats` says otherwise. */
  path?: string[];
  stats?: [node: string, stats: Partial<NodeStats>][];
  findings?: PastFinding[];
}

/** The report of a run that never was. */
export function pastReport(run: PastRun): RunReport {
  const {
    at,
    build,
    path = [],
    stats = [],
    findings: drafts = [],
    task = 'smoke',
    ...fields
  } = run;
  const time = localIsoTime(at);
  const findings = drafts.map((draft, index): Finding => {
    const finding = {
      seq: index + 1,
      severity: 'error' as const,
      node: null,
      time,
      evidence: {},
      ...draft,
    };
    return { fingerprint: fingerprintOf(finding, task), ...finding };
  });
  const direct = path.map((node) => [node, { direct_hits: 1, poll_rounds: 3 }] as const);
  const counters = [...direct, ...stats].map(([node, each]) => [node, nodeStatsSchema.parse(each)]);
  const app = {
    package: 'com.example.game',
    version_name: `1.${build}.0`,
    version_code: build ?? 0,
  };
  return {
    ...new ReportFold().report(),
    run_id: `${time.slice(11, 19).replaceAll(':', '')}_${at.getTime().toString(16).slice(-6)}`,
    task,
    device: 'pixel',
    app: build === undefined ? null : app,
    status: 'completed',
    error: null,
    started_at: time,
    finished_at: localIsoTime(new Date(at.getTime() + path.length * 1500)),
    steps: path.map(stepOf),
    findings,
    counts: countBySeverity(findings),
    node_stats: Object.fromEntries(counters),
    ...fields,
  };
}

/** Writes `report.json` where its run would have, and returns the run's folder. */
export function writeReport(outFolder: string, report: RunReport): string {
  const day = report.started_at.slice(0, 10).replaceAll('-', '');
  const folder = join(outFolder, 'findings', day, safeName(report.device), report.run_id);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'report.json'), JSON.stringify(report, null, 2));
  return folder;
}

/** Local time, `minute` minutes after midnight. */
export function daysAgo(days: number, minute = 0): Date {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - days, 0, minute);
}

function stepOf(node: string, index: number): Step {
  return {
    node,
    label: String(index + 1),
    t: index * 1500,
    recognition: {
      channel: 'ocr',
      center: [500, 764],
      text: node,
      score: 0.98,
      bbox: [440, 740, 560, 788],
    },
    results: [OK],
    does: `Tap "${node}" at [500, 764]`,
    preceded_by: [],
  };
}
