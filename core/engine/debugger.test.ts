import { expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play, taskOf as load } from '../../testing/scripted-run.ts';
import { see, tap, taskOf } from '../../testing/task-parts.ts';
import { Debugger } from './debugger.ts';

const NODES = {
  A: tap('One', { next: ['B'] }),
  B: tap('Second', { next: ['C'] }),
  C: see('Three'),
};
const MINUTE = 60_000;

/** A phone that shows three screens in turn, a tap each. */
function threeScreens() {
  const phone = phoneShowing(rows('One'));
  const screens = ['Second', 'Three'];
  phone.onInput = () => phone.show(rows(screens.shift() ?? 'Three'), 50);
  return phone;
}

/** Each answer is given a minute into its pause. */
async function debugged(phone, task, breakpoints, answers, options = {}) {
  const debug = new Debugger(phone.clock, breakpoints);
  const pauses = [];
  const onEvent = (event) => {
    if (event.event !== 'paused') return;
    pauses.push(
      `${event.reason} ${event.node ?? `[${event.awaiting}]`}, ${phone.sent.length} sent`,
    );
    const answer = answers.shift();
    phone.clock.at(phone.clock.now() + MINUTE, () => answer(debug));
  };
  options.before?.(debug);
  return { ...(await play(phone, task, { debug, onEvent, ...options })), pauses };
}

const go = (debug) => debug.resume({ step: false });
const step = (debug) => debug.resume({ step: true });
const edited = (nodes, more) => (debug) =>
  debug.resume({ step: false, task: load(taskOf({ ...NODES, ...nodes }, more)) });

it('pauses once a node is recognised, before it acts, and steps a node at a time', async () => {
  const run = await debugged(threeScreens(), taskOf(NODES), ['A'], [step, step, go]);
  expect(run.pauses).toEqual(['breakpoint A, 0 sent', 'step B, 1 sent', 'step C, 2 sent']);
  expect(run).toMatchObject({ status: 'completed', path: ['A', 'B', 'C'], found: [] });
});

it('does not stop for a breakpoint on a branch that is not taken', async () => {
  const nodes = { ...NODES, A: tap('One', { next: ['X', 'B'] }), X: see('Never') };
  expect((await debugged(threeScreens(), taskOf(nodes), ['X'], [])).pauses).toEqual([]);
});

it('stops at a breakpoint each time round a loop', async () => {
  const task = taskOf({ A: see('One', { next: ['A'] }) }, { max_steps: 2 });
  const run = await debugged(phoneShowing(rows('One')), task, ['A'], [go, go, go]);
  expect(run.pauses).toHaveLength(3);
});

it('counts a pause against no timeout', async () => {
  const phone = phoneShowing(rows('Wait'));
  phone.show(rows('One'), MINUTE + 1500);
  const task = taskOf({ A: see('One', { timeout_ms: 2000 }) }, { run_timeout_ms: 2500 });
  const before = (debug) => phone.clock.at(1000, () => debug.requestPause());
  const run = await debugged(phone, task, [], [go], { before });
  expect(run).toMatchObject({ status: 'completed', found: [], pauses: ['request [A], 0 sent'] });
  expect(run.events).toContainEqual(
    expect.objectContaining({ event: 'resumed', paused_ms: MINUTE }),
  );
});

it("keeps the rest of the run's own timeout", async () => {
  const phone = phoneShowing(rows('Wait'));
  const before = (debug) => phone.clock.at(1000, () => debug.requestPause());
  const run = await debugged(phone, taskOf(NODES, { run_timeout_ms: 2500 }), [], [go], { before });
  expect(run.error).toContain('past its timeout of 2500 ms');
  expect(run.endedAt).toBe(MINUTE + 2500);
});

it('looks again after a pause, and taps where the button is now', async () => {
  const phone = phoneShowing(rows('One'));
  phone.show(rows('Other', 'One'), 5000);
  const run = await debugged(phone, taskOf({ A: tap('One') }), ['A'], [go]);
  expect(run.inputs).toEqual(['tap 150,220']);
});

it('plays what was edited during a pause: nodes, links and watchdogs', async () => {
  const nodes = { A: tap('One', { next: ['New'] }), New: see('Second') };
  const watchdogs = [{ type: 'ocr', expected: 'Second', message: 'Added' }];
  const run = await debugged(threeScreens(), taskOf(NODES), ['A'], [edited(nodes, { watchdogs })]);
  expect(run.path).toEqual(['A', 'New']);
  expect(run.findings.map(({ message }) => message)).toEqual(['Added']);
});

it('pauses at a miss before BACK is pressed, and goes on once the anchor is mended', async () => {
  const broken = taskOf({ ...NODES, B: tap('Secondd', { next: ['C'] }) });
  const stillBroken = edited({ B: tap('Seconddd', { next: ['C'] }) });
  const run = await debugged(threeScreens(), broken, ['B'], [stillBroken, edited({})]);
  expect(run.pauses).toEqual(['miss [B], 1 sent', 'miss [B], 1 sent']);
  expect(run).toMatchObject({ status: 'completed', found: [] });
  const paused = run.events.find(({ event }) => event === 'paused');
  expect(paused.diagnoses).toMatchObject([{ node: 'B', cause: 'text_differs', text: 'Second' }]);
});

it('still stops at a breakpoint whose node shows only after a pause at its miss', async () => {
  const phone = phoneShowing(rows('Wait'));
  phone.show(rows('One'), 30_000);
  const run = await debugged(phone, taskOf({ A: tap('One') }), ['A'], [go, go]);
  expect(run.pauses).toEqual(['miss [A], 0 sent', 'breakpoint A, 0 sent']);
});

it("takes up a run's timeout that was raised during a pause", async () => {
  const slow = { C: see('Three', { post_delay_ms: 9000 }) };
  const task = taskOf({ ...NODES, ...slow }, { run_timeout_ms: 5000 });
  const run = await debugged(
    threeScreens(),
    task,
    ['A'],
    [edited(slow, { run_timeout_ms: MINUTE })],
  );
  expect(run.status).toBe('completed');
});

it('lets a miss that was not mended take its course', async () => {
  const run = await debugged(
    phoneShowing(rows('No')),
    taskOf(NODES, { back_fallback: false }),
    ['A'],
    [go],
  );
  expect(run).toMatchObject({ status: 'failed', pauses: ['miss [A], 0 sent'] });
});

it('refuses an edit that takes away the node that the run is on, and stays paused', async () => {
  const refusals = [];
  const answer = (debug) => {
    for (const task of [taskOf({ B: NODES.B, C: NODES.C }), taskOf({ A: tap('One') })]) {
      try {
        debug.resume({ step: false, task: load(task) });
      } catch (error) {
        refusals.push(error.message);
      }
    }
    go(debug);
  };
  const run = await debugged(threeScreens(), taskOf(NODES), ['B'], [answer]);
  expect(refusals).toEqual([
    expect.stringContaining("got to 'A', which the task no longer has"),
    expect.stringContaining("no longer leads on to 'B'"),
  ]);
  expect(run.path).toEqual(['A', 'B', 'C']);
});

it('can be stopped during a pause', async () => {
  const run = await debugged(threeScreens(), taskOf(NODES), ['B'], [() => {}], { stopAt: 30_000 });
  expect(run).toMatchObject({ status: 'stopped', path: ['A'] });
});

it.each([
  ['at', ['B', 'C']],
  ['only', ['B']],
])('starts %s a node', async (mode, path) => {
  const phone = phoneShowing(rows('Second'));
  phone.onInput = () => phone.show(rows('Three'), 50);
  const run = await play(phone, taskOf(NODES), { start: { node: 'B', mode } });
  expect(run).toMatchObject({ status: 'completed', path, inputs: ['tap 150,120'] });
  expect(run.notices).toMatchObject([{ code: 'partial-run' }]);
});

it('neither recovers nor presses BACK for a node that is played alone', async () => {
  const task = taskOf({ ...NODES, B: tap('Second', { on_timeout: 'A' }) });
  const run = await play(phoneShowing(rows('One')), task, { start: { node: 'B', mode: 'only' } });
  expect(run).toMatchObject({ status: 'failed', inputs: [], found: ['task_failure'] });
});
