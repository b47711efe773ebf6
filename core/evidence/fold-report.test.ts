import { expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { see, taskOf } from '../../testing/task-parts.ts';

it.each([
  ['a timeout that ends the run', ['Gear'], { Lobby: 0, Gear: 1 }],
  ['the step limit', ['Lobby'], { Lobby: 0 }],
])('counts the failed waits of %s', async (_, next, expected) => {
  const task = taskOf({ Lobby: see('Lobby', { next }), Gear: see('Gear') }, { max_steps: 3 });
  const { status, node_stats } = await play(phoneShowing(rows('Lobby')), task);
  const counts = Object.entries(node_stats).map(([node, stats]) => [node, stats.failed_waits]);
  expect(status).toBe('failed');
  expect(Object.fromEntries(counts)).toEqual(expected);
});
