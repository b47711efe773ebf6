import { expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { see, tap, taskOf } from '../../testing/task-parts.ts';

it('dates an incident by its first line, though the run has moved on since', async () => {
  const phone = phoneShowing(rows('Claim'));
  const line = 'E Unity: NullReferenceException';
  const entry = { time: '', pid: 1, level: 'E', tag: 'Unity', message: line, line };
  phone.clock.at(phone.clock.now() + 1000, () => phone.log.entries.emit(entry));
  phone.show(rows('Leave'), 1200);
  phone.crash(2000, { type: 'engine_exception', excerpt: [line] });
  phone.show(rows('End'), 3000);
  const task = taskOf({
    Claim: tap('Claim', { next: ['Leave'] }),
    Leave: tap('Leave', { next: ['End'] }),
    End: see('End'),
  });

  const { events } = await play(phone, task);
  const { finding, time } = events.find(({ event }) => event === 'finding');
  expect(finding.node).toBe('Claim');
  expect(Date.parse(time) - Date.parse(finding.time)).toBeGreaterThanOrEqual(1000);
});
