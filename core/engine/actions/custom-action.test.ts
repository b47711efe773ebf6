import { describe, expect, it } from 'vitest';
import { rows } from '../../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../../testing/scripted-run.ts';
import { ALWAYS, TAP, taskOf, text } from '../../../testing/task-parts.ts';

const custom = (name, params, more) => ({
  recognition: ALWAYS,
  action: { type: 'custom', name, params },
  ...more,
});
const playOne = (phone, name, params, options) =>
  play(phone, taskOf({ N: custom(name, params) }), options);

describe('swipe_until', () => {
  const params = {
    recognition: text('End'),
    swipe: { x1: 5, y1: 900, x2: 5, y2: 100 },
    max_swipes: 3,
  };

  it('looks first, and taps nothing', async () => {
    expect(await playOne(phoneShowing(rows('End')), 'swipe_until', params)).toMatchObject({
      status: 'completed',
      inputs: [],
    });
  });

  it.each([
    [3, 'completed'],
    [4, 'failed'],
  ])('with the target %i swipes away has %s', async (away, status) => {
    const phone = phoneShowing(rows('Top'));
    phone.onInput = () => phone.sent.length === away && phone.show(rows('End'));
    const run = await playOne(phone, 'swipe_until', params);
    expect(run).toMatchObject({ status, inputs: Array(3).fill('swipe 5,900 5,100') });
  });
});

it.each([
  ['top', 'tap 150,220'],
  ['bottom', 'tap 150,420'],
])('click_topmost_text goes by place, from the %s', async (order, sent) => {
  const phone = phoneShowing(rows('Shop', 'Claim 1', 'Claim', 'Claim 2'));
  expect((await playOne(phone, 'click_topmost_text', { expected: 'Claim', order })).inputs).toEqual(
    [sent],
  );
});

it.each([
  [[120, 200, 70], []],
  [[120, 200, 170], ['tap 500,250']],
])('ensure_checkbox on the colour %j sends %j', async (color, sent) => {
  const phone = Object.assign(phoneShowing(rows('A')), { color });
  const run = await playOne(phone, 'ensure_checkbox', {
    probe: { x: 9, y: 9 },
    tap: { nx: 0.5, ny: 0.25 },
  });
  expect(run).toMatchObject({ status: 'completed', inputs: sent });
});

describe('set_text_field', () => {
  const params = { field: text('Name'), text: "O'Neil", clear: 2, latin_ime: 'a.latin/.Ime' };
  const TYPED = ['tap 150,120', 'key 123', 'key 67', 'key 67', "type O'Neil"];

  it.each([
    [false, TYPED],
    [true, [...TYPED, 'key 4']],
  ])('presses BACK only for a keyboard (%s)', async (showsKeyboard, sent) => {
    const phone = Object.assign(phoneShowing(rows('Name')), { showsKeyboard });
    const methods = new Set();
    phone.onInput = () => methods.add(phone.inputMethod);
    expect((await playOne(phone, 'set_text_field', params)).inputs).toEqual(sent);
    expect([...methods, phone.inputMethod]).toEqual(['a.latin/.Ime', 'a.pinyin/.Ime']);
  });

  it('puts the input method back after a failure or a stop', async () => {
    const [lacking, stopped] = [phoneShowing(rows('Other')), phoneShowing(rows('Name'))];
    expect((await playOne(lacking, 'set_text_field', params)).error).toContain(
      '"field" is not on the screen',
    );
    expect((await playOne(stopped, 'set_text_field', params, { stopAt: 800 })).status).toBe(
      'stopped',
    );
    expect([lacking.inputMethod, stopped.inputMethod]).toEqual(['a.pinyin/.Ime', 'a.pinyin/.Ime']);
  });
});

it('gm_command opens, types, runs and closes', async () => {
  const params = {
    command: 'gold 5',
    open: { x: 1, y: 2 },
    input_box: text('Box'),
    exec_button: text('Run'),
    close: { nx: 1, ny: 0 },
  };
  const run = await playOne(phoneShowing(rows('Box', 'Run')), 'gm_command', params);
  expect(run.inputs).toEqual(['tap 1,2', 'tap 150,120', 'type gold 5', 'tap 150,220', 'tap 999,0']);
});

describe('a remembered value', () => {
  const task = (comparison) =>
    taskOf({
      Note: custom('remember', { variable: 'gold', roi: [0, 0, 500, 150] }, { next: ['Buy'] }),
      Buy: { recognition: text('Buy'), action: TAP, next: ['Check'] },
      Check: custom('compare', { variable: 'gold', ...comparison }),
    });
  const shop = (...shown) => {
    const phone = phoneShowing(rows('Gold 1,200', 'Buy'));
    phone.onInput = () =>
      shown.forEach((gold, at) => phone.show(rows(`Gold ${gold}`, 'Buy'), 200 * (at + 1)));
    return phone;
  };

  it('is compared once a rolling counter has come to rest', async () => {
    const run = await play(shop('1,170', '1,130', '1,100'), task({ changed_by: -100 }));
    expect(run.steps.at(-1).results).toEqual([
      { ok: true, stdout: 'gold was 1,200, and is 1,100.', stderr: '' },
    ]);
  });

  it('does not pass on a value that the counter only rolls through', async () => {
    const run = await play(shop('1,100', '1,050', '1,000'), task({ changed_by: -100 }));
    expect(run.error).toContain('gold was 1,200, and is 1,000. It should have gone down by 100.');
  });

  it('is not "the same" because the change came late', async () => {
    const late = shop(...Array(9).fill('1,200'), '1,100');
    expect((await play(late, task({ is: 'same' }))).status).toBe('failed');
    expect((await play(shop(), task({ is: 'same' }))).status).toBe('completed');
  });

  it('is not compared with a guess at what was meant', async () => {
    expect((await play(shop(), task({ change_by: -100 }))).error).toContain('"changed_by"');
  });

  it('must have been remembered', async () => {
    expect((await play(shop(), task({ variable: 'gald', is: 'same' }))).error).toContain(
      'Did you mean "gold"?',
    );
  });
});

describe("a plug-in's action", () => {
  const playWith = (handler, options) =>
    playOne(
      phoneShowing(rows('A')),
      'mine',
      { n: 1 },
      { pluginActions: new Map([['mine', { handler, file: 'plugins/a.ts' }]]), ...options },
    );

  it('recognises, acts and logs', async () => {
    const run = await playWith(async ({ recognize, execute, log }, params) => {
      await execute(TAP, await recognize(text('A')));
      log(`${await recognize(text('B'))} ${params.n}`);
    });
    expect(run.inputs).toEqual(['tap 150,120']);
    expect(run.steps[0].results).toEqual([{ ok: true, stdout: 'null 1', stderr: '' }]);
  });

  it.each([
    [() => ({ ok: false, stderr: 'No gold' }), 'No gold'],
    [() => null.x, 'Cannot read properties'],
    [({ execute }) => void execute({ type: 'wait', params: { duration_ms: 5 } }), 'Await that'],
    [() => false, 'must return nothing'],
    [({ execute }) => execute({ type: 'clik' }), 'Did you mean "click"?'],
  ])('fails the run with its reason (%#)', async (handler, reason) => {
    expect((await playWith(handler)).error).toContain(reason);
  });

  it('is stopped, though it never returns', async () => {
    expect((await playWith(() => new Promise(() => {}), { stopAt: 500 })).status).toBe('stopped');
  });

  it('fails when it has had its time', async () => {
    expect((await playWith(() => new Promise(() => {}))).error).toContain('took over 300000 ms');
  });

  it("is given its params filled in, and can turn a hit into the task's pixels", async () => {
    const handler = async ({ recognize, toTask, log }, { note }) =>
      log(`${note} ${await toTask((await recognize(text('A'))).center)}`);
    const task = taskOf(
      { N: custom('mine', { note: '${word}' }) },
      { screen: [500, 500], params: { word: 'at' } },
    );
    const pluginActions = new Map([['mine', { handler, file: 'plugins/a.ts' }]]);
    const run = await play(phoneShowing(rows('A')), task, { pluginActions });
    expect(run.steps[0].results[0].stdout).toBe('at 75,60');
  });

  it('leaves no input running into later steps', async () => {
    const params = { keycode: 3, repeat: 50, repeat_delay_ms: 100 };
    const handler = ({ execute }) => void execute({ type: 'key', params });
    const task = taskOf({ N: custom('mine', {}, { post_delay_ms: 3000 }) });
    const pluginActions = new Map([['mine', { handler, file: 'plugins/a.ts' }]]);
    expect((await play(phoneShowing(rows('A')), task, { pluginActions })).inputs).toEqual([
      'key 3',
    ]);
  });

  it('cannot act once it has ended', async () => {
    let kept;
    await playWith((context) => void (kept = context));
    await expect(kept.execute({ type: 'key', params: { keycode: 3 } })).rejects.toThrow(
      'has ended',
    );
  });
});
