import type { Incident } from '../../device/logcat/incidents.ts';
import { incidentLinesSince } from '../../evidence/history/recent-incidents.ts';
import type { Workspace } from '../workspace.ts';

/** A run can report an incident, and end, this long before another listener has heard all of it. */
const HEARD_LATE_MS = 10_000;

/** Tells which of the incidents that were heard from `heardAt` on are in a report already. */
export async function reportedAround(
  heardAt: number,
  { findingsFolder }: Workspace,
  serial: string,
): Promise<(incident: Incident) => boolean> {
  const lines = await incidentLinesSince(findingsFolder, serial, new Date(heardAt - HEARD_LATE_MS));
  return ({ excerpt }) => lines.has(excerpt[0] ?? '');
}
