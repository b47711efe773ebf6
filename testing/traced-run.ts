import { join } from 'node:path';
import type { Outputs } from '../core/evidence/unfinished-runs.ts';
import { type RunEvent, TRACE_VERSION } from '../core/model/run-event.ts';
import { scratchFolder } from './scratch.ts';
import { rows } from './scripted-phone.ts';
import { phoneShowing, play } from './scripted-run.ts';
import { see, tap, taskOf } from './task-parts.ts';

export function scratchOutputs(): Outputs {
  const outFolder = scratchFolder();
  return { outFolder, findingsFolder: join(outFolder, 'findings') };
}

/** All the events of a run that meets the same anomaly at the node `name`, `times` times. */
export async function eventsOfRun(name = '商店', times = 1): Promise<RunEvent[]> {
  const phone = phoneShowing(rows('错误'));
  phone.show(rows('End'), times * 2000 - 500);
  const anomaly = { finding: { message: 'It broke' }, post_delay_ms: 2000, next: ['End', name] };
  const { events } = await play(phone, taskOf({ [name]: tap('错误', anomaly), End: see('End') }));
  const run = { schema_version: TRACE_VERSION, run_id: '1', task: 'shop', device: 'phone' };
  return [{ t: 0, time: '2026-01-02T03:04:05.000+00:00', event: 'run_started', ...run }, ...events];
}

export function traceOf(events: object[]): string {
  return events.map((event) => `${JSON.stringify(event)}\n`).join('');
}
