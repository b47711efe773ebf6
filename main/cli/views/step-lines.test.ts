import picocolors from 'picocolors';
import { expect, it } from 'vitest';
import { StepLines } from './step-lines.ts';

const hit = { channel: 'always', score: 1, center: null, bbox: null, text: '' };
const step = (label, node, does = 'Act') => ({
  event: 'node_recognized',
  t: 0,
  label,
  node,
  hit,
  does,
});
const acted = (stderr = '') => ({ event: 'action', result: { ok: !stderr, stderr } });

function linesOf(...events) {
  const lines = [];
  const steps = new StepLines({
    colors: picocolors.createColors(false),
    say: (line) => lines.push(line),
    fit: (text) => text,
    status() {},
  });
  for (const event of events) steps.follow(event);
  return lines;
}

it.each([
  ['✓', [acted(), acted(), { event: 'run_finished' }]],
  ['✗', [{ event: 'finding', finding: { type: 'anomaly_node' } }, acted('No such app')]],
  ['✗', [{ event: 'finding', finding: { type: 'task_failure' } }, { event: 'run_finished' }]],
  ['✓✗', [acted(), acted('Lost'), acted('Lost')]],
  ['✓', [{ event: 'run_finished', status: 'completed' }]],
  ['·', [{ event: 'run_finished' }]],
])('marks a step %s after %j', (marks, events) => {
  const lines = linesOf(step('1', 'Launch'), ...events);
  expect(lines.map((line) => line[7]).join('')).toBe(marks);
});

it('ticks a step that only looks at once', () => {
  expect(linesOf(step('1', 'Look', ''))).toEqual([expect.stringContaining('✓ 1')]);
});

it('keeps the details in line after a long label', () => {
  const [first, deep] = linesOf(step('1', 'A'), acted('Why'), step('1.1.1.1.1', 'B'), acted('Why'));
  expect([first.indexOf('Why'), deep.indexOf('Why')]).toEqual([38, 38]);
});
