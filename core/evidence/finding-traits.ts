import { type Finding, SEVERITIES } from '../model/finding.ts';

type Graded = Pick<Finding, 'severity'>;

const INCIDENTS = new Set<Finding['type']>([
  'crash',
  'native_crash',
  'anr',
  'engine_exception',
  'process_died',
]);

/** For sorting by severity. */
export function worstFirst(a: Graded, b: Graded): number {
  return SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity);
}

/** Whether it tells of a process that failed, and so has an incident's `extra`. */
export function isIncident({ type }: Pick<Finding, 'type'>): boolean {
  return INCIDENTS.has(type);
}
