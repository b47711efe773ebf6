import type { RunEvent, RunEventBody } from '../../model/run-event.ts';
import type { RunReport } from '../../model/run-result.ts';

/** As much of the trace as a report tells. */
export function eventsOf(report: RunReport): RunEvent[] {
  const { run_id, task, device, started_at, status, error, cause, handoff } = report;
  const start = Date.parse(started_at);
  const events: RunEvent[] = [];
  // Unlike `toISOString`, this gives null for a time beyond what a date can hold.
  const timeAt = (t: number): string => new Date(start + t).toJSON() ?? started_at;
  const add = (t: number, body: RunEventBody): void =>
    void events.push({ t, time: timeAt(t), ...body });
  const timeOf = (time: string): number => Math.max(0, Date.parse(time) - start);

  add(0, { event: 'run_started', schema_version: 1, run_id, task, device });
  if (report.device_facts) add(0, { event: 'device_described', facts: report.device_facts });
  for (const [step, { t, node, label, recognition, does, thumbnail }] of report.steps.entries()) {
    add(t, { event: 'node_recognized', node, label, hit: recognition, arrival: 'direct', does });
    if (thumbnail) add(t, { event: 'thumbnail', step, file: thumbnail });
  }
  for (const finding of report.findings) add(timeOf(finding.time), { event: 'finding', finding });
  for (const { t, ...sample } of report.vitals) add(t, { event: 'vitals', sample });
  events.sort((a, b) => a.t - b.t);
  if (status !== 'interrupted') {
    add(timeOf(report.finished_at), { event: 'run_finished', status, error, cause, handoff });
  }
  return events;
}
