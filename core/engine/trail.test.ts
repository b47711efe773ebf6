import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { see, tap, taskOf, text } from '../../testing/task-parts.ts';

/** Each input brings the next of these screens. */
function slideShow(first, ...screens) {
  const phone = phoneShowing(rows(first));
  phone.onInput = () => phone.show(rows(screens.shift()), 50);
  return phone;
}

it("returns from a subroutine to its caller's candidates, without acting again", async () => {
  const task = taskOf({
    Start: tap('Start', { next: ['Gift', 'Lobby'], calls: ['Gift'] }),
    Gift: tap('Gift', { next: ['Ad', 'Thanks'], calls: ['Ad'] }),
    Ad: tap('Ad'),
    Thanks: tap('Thanks'),
    Lobby: see('Lobby'),
  });
  const run = await play(
    slideShow('Start', 'Gift', 'Ad', 'Thanks', 'Gift', 'Thanks', 'Lobby'),
    task,
  );
  expect(run.path).toEqual(['Start', 'Gift', 'Ad', 'Thanks', 'Gift', 'Thanks', 'Lobby']);
  expect(run.status).toBe('completed');
});

it('ends at a shared node where it was not called', async () => {
  const task = taskOf({
    Start: tap('Start', { next: ['Close', 'Shop'], calls: ['Close'] }),
    Shop: tap('Shop', { next: ['Close'] }),
    Close: tap('Close'),
  });
  const run = await play(slideShow('Start', 'Close', 'Shop', 'Close', 'Shop'), task);
  expect(run).toMatchObject({ status: 'completed', path: ['Start', 'Close', 'Shop', 'Close'] });
});

it('forgets its callers when a finding sends the run elsewhere', async () => {
  const nodes = {
    Start: tap('Start', { next: ['Gift', 'Lobby'], calls: ['Gift'] }),
    Gift: tap('Gift', { next: ['Lobby'] }),
    Lobby: see('Lobby'),
    Leave: see('Error'),
  };
  const task = taskOf(nodes, { watchdogs: [text('Error', { skip_to: 'Leave' })] });
  const run = await play(slideShow('Start', 'Gift', 'Error'), task);
  expect(run).toMatchObject({ status: 'completed', path: ['Start', 'Gift', 'Leave'] });
});

it('does not return once a recovery has led back to the main line', async () => {
  const task = taskOf({
    Start: tap('Start', { next: ['Gift', 'Lobby'], calls: ['Gift'] }),
    Gift: tap('Gift', { next: ['Thanks'] }),
    Thanks: tap('Thanks', { on_timeout: 'Stuck' }),
    Stuck: tap('Stuck', { next: ['Lobby'] }),
    Lobby: tap('Lobby'),
  });
  const run = await play(slideShow('Start', 'Gift', 'Stuck', 'Lobby', 'End'), task);
  expect(run).toMatchObject({ status: 'completed', path: ['Start', 'Gift', 'Stuck', 'Lobby'] });
});

describe('a run that is resumed inside a subroutine', () => {
  const nodes = {
    Start: tap('Start', { next: ['Gift', 'Lobby'], calls: ['Gift'] }),
    Gift: tap('Gift', { next: ['Ad', 'Thanks'], calls: ['Ad'] }),
    Ad: tap('Ad'),
    Thanks: tap('Thanks'),
    Lobby: see('Lobby'),
  };

  it('returns through each caller', async () => {
    const run = await play(slideShow('Thanks', 'Lobby'), taskOf(nodes), { startAfter: 'Ad' });
    expect(run).toMatchObject({ status: 'completed', path: ['Thanks', 'Lobby'] });
  });

  it('does not pass for completed where several nodes may have called', async () => {
    const task = taskOf({ ...nodes, Lobby: see('Lobby', { next: ['Gift'], calls: ['Gift'] }) });
    const run = await play(slideShow('Thanks', 'Lobby'), task, { startAfter: 'Ad' });
    expect(run).toMatchObject({ path: ['Thanks'], error: expect.stringMatching('Start, Lobby') });
  });
});

it('refuses a call that is no candidate', async () => {
  const task = taskOf({ A: see('A', { next: ['Gift'], calls: ['Gifts'] }), Gift: see('G') });
  await expect(play(slideShow('A'), task)).rejects.toThrow('not in "next". Did you mean "Gift"?');
});
