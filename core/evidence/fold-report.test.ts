import { expect, it } from 'vitest';
import { timeAt } from '../../testing/run-report.ts';
import { ReportFold } from './fold-report.ts';

const WAIT = [
  { event: 'wait_started', candidates: ['Gear'], timeout_ms: 3000 },
  { event: 'wait_ended', attempts: [['Gear', 7]] },
];
const ENTERED = { event: 'node_recognized', node: 'Gear', arrival: 'direct' };
const FAILED = { event: 'run_finished', status: 'failed', error: 'No', handoff: null };

function fold(events) {
  const folded = new ReportFold();
  for (const event of events) folded.add({ t: 0, time: timeAt(0), ...event });
  return folded.report();
}

it.each([
  ['a failure in a wait', [FAILED], 1],
  ['a failure once the node is entered', [ENTERED, FAILED], 0],
  ['a device problem', [{ ...FAILED, cause: 'device' }], 0],
  ['a stop', [{ ...FAILED, status: 'stopped' }], 0],
])('counts the failed waits of %s', (_, ending, count) => {
  expect(fold([...WAIT, ...ending]).node_stats.Gear?.failed_waits).toBe(count);
});
