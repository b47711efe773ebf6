import { z } from 'zod';
import { findingSchema } from './finding.ts';
import { type AppBuild, appBuildSchema } from './run-result.ts';

const VERSIONS_LISTED = 3;

/** Where a bug stands in one build, in the order in which they are shown. */
const BUG_STATES = ['new', 'back', 'still', 'gone', 'not_retested', 'unknown_build'] as const;

/** Every finding with one fingerprint. Its node and message are those of the latest. */
export const bugSchema = findingSchema
  .pick({ type: true, severity: true, node: true, message: true })
  .extend({
    fingerprint: z.string(),
    about: z.enum(['game', 'device', 'other_process']),
    state: z.enum(BUG_STATES),
    /** The build that `state` is about. */
    build: appBuildSchema.nullable(),
    /** Set where an earlier build than that was already retested, and found without it. */
    gone_since: appBuildSchema.nullable(),
    count: z.number(),
    runs: z.number(),
    devices: z.array(z.string()),
    tasks: z.array(z.string()),
    /** Oldest first. */
    builds: z.array(appBuildSchema),
    first_seen: z.string(),
    last_seen: z.string(),
    /** The newest `report.html` that shows it. Null once they have all been deleted. */
    latest_report: z.object({ path: z.string(), url: z.string(), seq: z.number() }).nullable(),
  });
export type Bug = z.infer<typeof bugSchema>;

/** Old fixes are kept apart, or they would bury what this build has mended. */
export const BUG_GROUPS = [...BUG_STATES, 'gone_before'] as const;
export type BugGroup = (typeof BUG_GROUPS)[number];

export function groupOf({ state, gone_since }: Pick<Bug, 'state' | 'gone_since'>): BugGroup {
  return gone_since ? 'gone_before' : state;
}

/** Such as "1.4.0 (140)". Empty where the phone gave neither. */
export function versionOf({ version_name: name, version_code: code }: AppBuild): string {
  return name !== null && code !== null ? `${name} (${code})` : String(name ?? code ?? '');
}

/** The last few by name. A range would claim the builds in between. */
export function listVersions(versions: string[]): string {
  const earlier = versions.length - VERSIONS_LISTED;
  return versions.slice(-VERSIONS_LISTED).join(', ') + (earlier > 0 ? ` +${earlier}` : '');
}
