import { join } from 'node:path';
import { type Evidence, evidenceSchema } from '../model/finding.ts';
import type { Ending, RunReport, RunResult } from '../model/run-result.ts';

/** A report as the run's caller gets it, with paths that work from anywhere. */
export function resultOf(
  { schema_version: _version, counts, ...outcome }: RunReport,
  { status, handoff }: Ending,
  paths: Omit<RunResult['report'], 'counts'>,
): RunResult {
  const absolute = (name: string): string => join(paths.run_dir, name);
  const located = (evidence: Evidence): Evidence => {
    const entries = Object.entries(evidence).map(([kind, files]) => [
      kind,
      Array.isArray(files) ? files.map(absolute) : files && absolute(files),
    ]);
    return evidenceSchema.parse(Object.fromEntries(entries));
  };
  return {
    ...outcome,
    status,
    // The report's has its secrets starred out, and whoever takes over needs them.
    handoff,
    ok: status === 'completed',
    steps: outcome.steps.map((step) =>
      step.thumbnail ? { ...step, thumbnail: absolute(step.thumbnail) } : step,
    ),
    ...(outcome.map && {
      map: {
        ...outcome.map,
        screens: outcome.map.screens.map((each) => ({
          ...each,
          thumbnail: absolute(each.thumbnail),
        })),
      },
    }),
    findings: outcome.findings.map((finding) => ({
      ...finding,
      evidence: located(finding.evidence),
    })),
    report: { counts, ...paths },
  };
}
