import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { localIsoTime } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { readText } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import {
  countBySeverity,
  evidenceSchema,
  type Finding,
  findingSchema,
  severitySchema,
} from '../../model/finding.ts';
import { wordIssue } from '../../model/issue-wording.ts';
import { JsonDocument } from '../../model/json-document.ts';
import { isObject, valueAt } from '../../model/json-value.ts';
import { nodeStatsSchema } from '../../model/node-stats.ts';
import { formatPath } from '../../model/problem.ts';
import { REPORT_VERSION, type RunReport, runReportSchema } from '../../model/run-result.ts';
import { invalidFile } from '../../project/json-file.ts';
import { fingerprintOf } from '../fingerprint.ts';

const HAS_OFFSET = /(Z|[+-]\d\d:\d\d)$/;

/** A time without an offset is taken as local. */
const timeSchema = z
  .string()
  .refine((text) => !Number.isNaN(Date.parse(text)), 'must be an ISO 8601 time.')
  .transform((text) => (HAS_OFFSET.test(text) ? text : localIsoTime(new Date(text))));

/** zod's records drop a key named `__proto__`, which is a legal name for a node. */
const statsByNodeSchema = z
  .custom<object>(isObject, 'must be an object.')
  .transform((stats) => new Map(Object.entries(stats)))
  .pipe(z.map(z.string(), nodeStatsSchema))
  .transform((stats) => Object.fromEntries(stats));

const storedFindingSchema = findingSchema.extend({
  seq: z.number().optional(),
  type: z.string(),
  severity: severitySchema.catch('warning'),
  node: z.string().nullable().default(null),
  message: z.string().default(''),
  time: timeSchema.nullish(),
  extra: findingSchema.shape.extra.catch(undefined),
  log_excerpt: findingSchema.shape.log_excerpt.catch(undefined),
  recent_flow: findingSchema.shape.recent_flow.catch(undefined),
  evidence: z.preprocess(tidyEvidence, evidenceSchema).default({}),
});

const { shape } = runReportSchema;
const storedSchema = runReportSchema.omit({ schema_version: true, counts: true }).extend({
  run_id: z.string().optional(),
  task: z.string().nullable(),
  started_at: timeSchema,
  finished_at: timeSchema.nullish(),
  error: shape.error.default(null),
  handoff: shape.handoff.default(null),
  steps: shape.steps.default([]),
  findings: z.array(storedFindingSchema).default([]),
  popups_dismissed: shape.popups_dismissed.default([]),
  node_stats: statsByNodeSchema.nullish(),
  notices: shape.notices.default([]),
});

/** Reads a `report.json` of this release or an earlier one, or AutoPlayQA's, which has no version. */
export async function readStoredReport(file: string): Promise<RunReport> {
  const json = parseJson(file, await readText(file, LIMITS.reportMegabytes));
  refuseNewer(file, valueAt(json, ['schema_version']));
  const { data: stored, error } = storedSchema.safeParse(json, { error: wordIssue });
  if (!stored) throw notAReport(file, json, error);

  const task = stored.task ?? '';
  const findings = stored.findings.map(({ seq, time, ...finding }, index) =>
    inOurTerms({ ...finding, seq: seq ?? index + 1, time: time ?? stored.started_at }, task),
  );
  return {
    ...stored,
    schema_version: REPORT_VERSION,
    run_id: stored.run_id ?? basename(dirname(file)),
    task,
    finished_at: stored.finished_at ?? stored.started_at,
    node_stats: stored.node_stats ?? {},
    counts: countBySeverity(findings),
    findings,
  };
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Far slower, but it allows comments, and says where a file is broken.
    const document = JsonDocument.parse(file, text);
    if (document instanceof JsonDocument) return document.value;
    throw invalidFile([document]);
  }
}

function refuseNewer(file: string, version: unknown): void {
  if (typeof version !== 'number' || version <= REPORT_VERSION) return;
  const message =
    `${file} has schema_version ${version}, and this Playproof reads up to ${REPORT_VERSION}. ` +
    'Update Playproof.';
  throw new PlayproofError('invalid-file', message);
}

function notAReport(file: string, json: unknown, { issues: [issue] }: z.ZodError): PlayproofError {
  const path = (issue?.path ?? []).filter((step) => typeof step !== 'symbol');
  const subject = path.length === 0 ? 'its content' : `"${formatPath(path)}"`;
  const fault = valueAt(json, path) === undefined ? 'is missing.' : issue?.message;
  const message = `${file} is not a run's report: ${subject} ${fault} Use the report.json that a run wrote.`;
  return new PlayproofError('invalid-file', message);
}

/** A type that we do not know becomes an anomaly, and is kept as `extra.original_type`. */
function inOurTerms(stored: Omit<Finding, 'type'> & { type: string }, task: string): Finding {
  const type = findingSchema.shape.type.safeParse(stored.type).data;
  const finding: Finding = type
    ? { ...stored, type }
    : { ...stored, type: 'anomaly_node', extra: { ...stored.extra, original_type: stored.type } };
  return { ...finding, fingerprint: finding.fingerprint ?? fingerprintOf(finding, task) };
}

/** Older reports may have null for a missing file, and one name in place of a list. */
function tidyEvidence(evidence: unknown): unknown {
  const present = Object.entries(isObject(evidence) ? evidence : {}).filter(([, files]) => files);
  const isList = (kind: string): boolean => kind === 'video' || kind === 'history';
  return Object.fromEntries(
    present.map(([kind, files]) => [kind, isList(kind) ? [files].flat() : files]),
  );
}
