import { isSystemApp } from '../device/apps.ts';
import { type Incident, mayBelongTo } from '../device/logcat/incidents.ts';
import type { Severity } from '../model/finding.ts';
import type { FindingDraft } from './journal.ts';

const SEVERITY: Record<Incident['type'], Severity> = {
  crash: 'critical',
  native_crash: 'critical',
  process_died: 'critical',
  anr: 'error',
  engine_exception: 'error',
};

/** A daemon that crashes in a loop must not bury the game's findings, or fill the disk. */
export const MOST_FOREIGN_INCIDENTS = 20;

/** Whether an incident is that of one of `apps`. While none is known, any but the system's may be. */
export function concerns(incident: Incident, apps: string[]): boolean {
  if (apps.length > 0) return apps.some((app) => mayBelongTo(incident, app));
  // System daemons go by a path or a bare word, and shell tools by no name.
  const { process } = incident;
  if (process === null) return mayBelongTo(incident, '');
  return /^[^/]*\.[^/]*$/.test(process) && !isSystemApp(process);
}

/** Whether the user's `ignore_exceptions` name it. */
export function isIgnored({ type, cause, frames }: Incident, ignored: string[]): boolean {
  const text = [cause, ...frames].join('\n');
  return type === 'engine_exception' && ignored.some((part) => text.includes(part));
}

/** Another process's incident is noted, and never blamed on the game. */
export function findingOf(incident: Incident, isOurs: boolean): FindingDraft {
  const { type, headline, process, pid, cause, frames, excerpt } = incident;
  const text = cause && !headline.includes(cause) ? `${headline} - ${cause}` : headline;
  const owner = process ?? (type === 'crash' ? 'a shell tool' : `pid ${pid}`);
  return {
    type,
    severity: isOurs ? SEVERITY[type] : 'info',
    message: isOurs ? text : `In another process (${owner}): ${text}`,
    extra: { excerpt, process, pid, cause, frames },
  };
}
