import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { act, ALWAYS, see, TAP, tap, taskOf, text } from '../../testing/task-parts.ts';
import { PlayproofError } from '../base/errors.ts';

const playOne = (node, more) => play(phoneShowing(rows('A')), taskOf({ N: node }, more));
const custom = (params) => ({
  recognition: ALWAYS,
  action: { type: 'custom', name: 'launch_app', params },
});

describe('actions', () => {
  it.each([
    ['click', { x: '100.9', y: 50 }, 'tap 200,200'],
    ['drag', { x1: 0, y1: 10, x2: 400, y2: 200 }, 'swipe 0,40 800,800'],
    ['input_text', { text: '  勇者 Zoë ' }, 'type 勇者 Zoë'],
    ['key', { keycode: 66 }, 'key 66'],
    [
      'gesture',
      { pinch: { cx: 250, cy: 125, start_gap: 50, end_gap: 10 } },
      'gesture [{"id":0,"x":500,"y":400},{"id":1,"x":500,"y":600}]',
    ],
  ])('scales and sends %s', async (type, params, sent) => {
    const run = await playOne(act(type, params), { screen: [500, 250] });
    expect(run.inputs).toEqual([sent]);
    expect(run.steps[0].results).toEqual([{ ok: true, stdout: '', stderr: '' }]);
  });

  it('scales a ROI, and leaves the hit in device pixels', async () => {
    const node = { recognition: text('A', { roi: [40, 40, 110, 80] }), action: TAP };
    expect((await playOne(node, { screen: [500, 500] })).inputs).toEqual(['tap 150,120']);
  });

  it.each([
    [{ recognition: ALWAYS, action: TAP }, 'has no place to tap'],
    [act('click', { x: 1500, y: 10 }), '[1500, 10] is outside the 1000×1000 screen'],
    [act('drag', { x1: 1 }), 'needs params x1, y1, x2 and y2'],
    [act('input_text', { text: '  ' }), 'not empty'],
    [custom({}), '"package" is missing'],
  ])('fails without sending anything: %j', async (node, reason) => {
    const run = await playOne(node);
    expect(run).toMatchObject({ status: 'failed', inputs: [], found: ['task_failure'] });
    expect(run.error).toMatch(/^Action failed at node 'N': /);
    expect(run.error).toContain(reason);
    expect(run.cause).toBeUndefined();
  });

  it('repeats at the same place, and lets the last shot decide', async () => {
    const phone = phoneShowing(rows('A'));
    phone.onInput = () => {
      phone.show(rows('Moved', 'A'));
      if (phone.sent.length === 2) throw new PlayproofError('action-failed', 'No.');
    };
    const action = { ...TAP, params: { repeat: 3, repeat_delay_ms: 200 } };
    const run = await play(phone, taskOf({ N: { recognition: text('A'), action } }));
    expect(phone.sent).toEqual([0, 250, 500].map((at) => ({ what: 'tap 150,120', at })));
    expect(run.steps[0].results.map((result) => result.ok)).toEqual([true, false, true]);
    expect(run.status).toBe('completed');
  });

  it('stops, launches and settles an app', async () => {
    const run = await playOne(custom({ package: 'com.game', force_stop: true }));
    expect(run).toMatchObject({ inputs: ['stop com.game', 'launch com.game'], endedAt: 3000 });
  });

  it.each([
    [900, 1200, true],
    [9000, 5000, false],
  ])('waits for a screen that moves for %i ms to be still', async (movesFor, endedAt, still) => {
    const phone = phoneShowing(rows('A'));
    for (let at = 100; at <= movesFor; at += 200)
      phone.show({ Wave: [0, 0, 1000, 100 + (at % 800)] }, at);
    const run = await play(phone, taskOf({ N: act('none', {}, { wait_still: {} }) }));
    expect(run).toMatchObject({ status: 'completed', found: [], endedAt });
    expect(run.events.find((event) => event.event === 'waited_still').still).toBe(still);
  });
});

describe('a run', () => {
  it("records a node's finding at each entry, and counts revisits against max_steps", async () => {
    const node = see('A', { next: ['N'], finding: { message: 'Again', severity: 'info' } });
    const run = await playOne(node, { max_steps: 3 });
    expect(run.path).toEqual(['N', 'N', 'N']);
    expect(run.counts).toEqual({ error: 1, info: 3 });
    expect(run.error).toMatch(/^Max steps \(3\) exceeded/);
  });

  const handOff = taskOf({
    Ask: { recognition: text('A'), action: { type: 'llm', text: 'Solve it' }, next: ['Go'] },
    Go: tap('A'),
  });

  it('hands over to an agent', async () => {
    expect(await play(phoneShowing(rows('A')), handOff)).toMatchObject({
      status: 'agent_required',
      handoff: { node: 'Ask', instruction: 'Solve it' },
      found: [],
      inputs: [],
    });
  });

  it.each([
    ['Ask', { status: 'completed', path: ['Go'] }],
    ['Go', { status: 'completed', path: [], inputs: [] }],
    ['Aks', { status: 'failed', error: `Unknown start_after node 'Aks'. Did you mean "Ask"?` }],
  ])('resumes after %s', async (startAfter, expected) => {
    expect(await play(phoneShowing(rows('A')), handOff, { startAfter })).toMatchObject(expected);
  });

  it.each([
    ['a wait', see('Never', { on_timeout: 'N' })],
    ['a pause', act('wait', { duration_ms: 60_000 })],
    ['a repeat', act('key', { keycode: 66, repeat: 100, repeat_delay_ms: 5000 })],
    ['a launch', custom({ package: 'com.game' })],
  ])('stops in %s at once, with no failure and no more input', async (_, node) => {
    const phone = phoneShowing(rows('A'));
    const run = await play(phone, taskOf({ N: node }), { stopAt: 700 });
    expect(run).toMatchObject({
      status: 'stopped',
      error: 'Stopped by user request',
      found: [],
      endedAt: 700,
    });
    expect(phone.sent.filter((input) => input.at > 0)).toEqual([]);
  });

  it('refuses a locked phone before any input', async () => {
    const phone = Object.assign(phoneShowing(rows('A')), { isLocked: true });
    expect(await play(phone, taskOf({ N: tap('A') }))).toMatchObject({
      cause: 'device',
      inputs: [],
      path: [],
    });
  });

  it('ends as a device problem when the device is lost, and keeps a crash from just before', async () => {
    const phone = phoneShowing(rows('A'));
    phone.crash(100);
    phone.clock.at(200, () => phone.loss.abort(new PlayproofError('device-lost', 'Gone.')));
    const run = await play(phone, taskOf({ N: act('wait') }));
    expect(run).toMatchObject({ status: 'failed', cause: 'device', endedAt: 200 });
    expect(run.found).toEqual(['crash', 'task_failure']);
    expect(run.findings[1].message).toMatch(/^A device problem, not a bug in the game.*Gone/);
  });

  it('still finishes after an error of its own', async () => {
    const run = await playOne({ recognition: { type: 'template', template: 'x' }, action: TAP });
    expect(run.error).toMatch(/^Playproof itself failed/);
    expect(run.events.at(-1).event).toBe('run_finished');
  });
});

it('does not judge by the dark screen of a phone that it has just woken', async () => {
  const phone = phoneShowing({});
  phone.screen.wake = async () => true;
  phone.show(rows('A'), 200);
  const dark = { recognition: { type: 'blank_screen' }, action: { type: 'none' }, timeout_ms: 0 };
  expect((await play(phone, taskOf({ Dark: dark }, { back_fallback: false }))).path).toEqual([]);
});
