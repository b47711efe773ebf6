import { expect, it } from 'vitest';
import { centerOf } from '../../core/model/geometry.ts';
import { startSimulator } from '../../simulator/testing/running-simulator.ts';
import { stdioAgent } from '../../testing/agent.ts';
import { NOTES, rig } from '../../testing/agent-rig.ts';
import { scratchFolder } from '../../testing/scratch.ts';

const MUSIC = 'dev.playproof.music';

async function opened(app) {
  const made = await rig({ sim: 'start=launcher' });
  await made.agent.call('launch_app', { package: app });
  const tap = (target) => made.agent.call('act', { action: 'tap', target });
  return { ...made, tap };
}

it('acts on a native app by selector, and tells each effect', async () => {
  const { agent, tap } = await opened(MUSIC);
  const { source, controls, coverage } = await agent.call('ui_describe');
  expect([source, coverage.named_percent]).toEqual(['hierarchy', 100]);

  const menus = controls.filter(({ role, row }) => role === 'button' && row);
  expect(new Set(menus.map(({ semantic_key }) => semantic_key)).size).toBeGreaterThan(3);
  expect(await tap({ description: menus[0].label })).toMatchObject({
    ok: false,
    reason: 'ambiguous',
  });
  expect(await tap({ key: menus[1].semantic_key })).toMatchObject({ effect: 'dialog_appeared' });
  expect(await tap({ text: 'Download' })).toMatchObject({ ok: false, reason: 'disabled' });
  expect(await agent.call('act', { action: 'back' })).toMatchObject({ effect: 'dialog_dismissed' });
  expect(await agent.call('act', { action: 'scroll' })).toMatchObject({ effect: 'scrolled' });
  expect(await agent.call('act', { action: 'key', keycode: 82 })).toMatchObject({
    effect: 'no_visual_change',
  });
});

it('never taps for a stale or out-of-range number, nor types without a field', async () => {
  const { agent, tap, inputs } = await opened(NOTES);
  expect(await tap({ index: 1 })).toMatchObject({ reason: 'stale' });
  expect(await tap({ cell: 1 })).toMatchObject({ reason: 'stale' });
  const { controls } = await agent.call('ui_describe');
  const { columns, rows } = await agent.call('screenshot_grid');
  expect(await tap({ index: controls.length + 1 })).toMatchObject({ reason: 'out_of_range' });
  expect(await tap({ index: 0 })).toMatchObject({ reason: 'out_of_range' });
  expect(await tap({ cell: columns * rows + 1 })).toMatchObject({ reason: 'out_of_range' });
  expect(await agent.call('input_text', { text: 'lost' })).toMatchObject({
    reason: 'no_focused_field',
  });
  expect(inputs()).toEqual([]);

  const { index } = controls.find(({ label }) => label === 'New note');
  expect(await tap({ index })).toMatchObject({ effect: 'navigation' });
  expect(await tap({ index })).toMatchObject({ reason: 'stale' });
  expect(await tap({ cell: 1 })).toMatchObject({ reason: 'stale' });
  expect(inputs()).toHaveLength(1);

  await agent.call('screenshot_grid');
  await tap({ cell: columns * rows, position: 'top_left' });
  const { x, y } = inputs()[1];
  expect([Math.floor(x / (720 / columns)), Math.floor(y / (1280 / rows))]).toEqual([
    columns - 1,
    rows - 1,
  ]);
  expect(x % (720 / columns)).toBeLessThan(720 / columns / 3);
});

it('learns a menu without deleting, and shows what it knows from then on', async () => {
  const { agent, tap } = await opened(NOTES);
  const list = await agent.call('ui_describe');
  await tap({ key: list.controls.find(({ role, row }) => role === 'button' && row).semantic_key });

  const learnt = await agent.call('learn', { max_actions: 1 });
  expect(learnt.refused).toMatchObject([{ label: 'Delete', harm: 'deletes' }]);
  const { screens } = await agent.call('memory_read', { package: NOTES });
  const menu = await agent.call('memory_read', {
    package: NOTES,
    screen: screens.find(({ dialog }) => dialog).id,
  });
  expect(menu.screens[0].controls).toContainEqual(
    expect.objectContaining({ label: 'Delete', refused: expect.anything() }),
  );

  await agent.call('launch_app', { package: NOTES, restart: true });
  const { probed, ended } = await agent.call('learn', { max_actions: 1 });
  expect([probed.length, ended]).toEqual([1, 'actions']);
  const { controls } = await agent.call('ui_describe');
  expect(controls.map(({ label }) => label)).toEqual(list.controls.map(({ label }) => label));
  const known = controls.find(({ semantic_key }) => semantic_key === probed[0].key);
  expect(known.memory.effects).toEqual([probed[0].effect]);

  await agent.call('press_key', { keycode: 3 });
  expect(await agent.call('learn')).toMatchObject({ code: 'refused' });
});

it('keeps, skips and goes back as each verdict says', async () => {
  const { agent, tap } = await opened(NOTES);
  const goal = 'read a note';
  const judged = async (verdict, note) => {
    await tap({ text: 'New note' });
    const reply = await agent.call('reflect', { verdict, note, goal });
    if (!reply.back) await agent.call('act', { action: 'back' });
    const { controls } = await agent.call('ui_describe', { goal });
    const { note: kept, skip = false } = controls.find(({ label }) => label === 'New note').memory;
    return { kept, skip, wentBack: reply.back !== undefined };
  };
  await expect(agent.call('reflect', { verdict: 'SUCCESS' })).resolves.toMatchObject({ ok: false });

  expect(await judged('INEFFECTIVE', 'one')).toEqual({
    kept: undefined,
    skip: true,
    wentBack: false,
  });
  expect(await judged('SUCCESS', 'two')).toEqual({ kept: 'two', skip: false, wentBack: false });
  expect(await judged('CONTINUE', 'three')).toEqual({
    kept: 'two\nthree',
    skip: true,
    wentBack: false,
  });
  expect(await judged('BACK', 'four')).toEqual({
    kept: 'two\nthree\nfour',
    skip: true,
    wentBack: true,
  });
  const { controls } = await agent.call('ui_describe', { goal: 'write a note' });
  expect(controls.filter(({ memory }) => memory?.skip)).toEqual([]);
});

it("shows a person's demonstration in pairs, and keeps the notes on it", async () => {
  const { serverPort: adbPort, process: phone } = await startSimulator('start=launcher');
  const agent = await stdioAgent(['--project', scratchFolder()], { adbPort });
  await agent.call('launch_app', { package: NOTES });
  const newNote = async () =>
    (await agent.call('ui_describe')).controls.find(({ label }) => label === 'New note');
  const { bbox } = await newNote();

  await agent.call('record_gestures_start');
  await phone.touch([centerOf(bbox)]);
  await agent.call('act', { action: 'wait', target: { text: 'Save' } });
  expect(await agent.call('record_gestures_stop')).toMatchObject({ gesture_count: 1 });

  const { content } = await agent.raw('demonstration_step');
  expect(content.map(({ type }) => type)).toEqual(['text', 'image', 'image']);
  expect(JSON.parse(content[0].text)).toMatchObject({
    gesture: 'tap',
    effect: { kind: 'navigation' },
  });
  const noting = (note, more) =>
    agent.call('demonstration_note', { package: NOTES, step: 1, note, ...more });
  await noting('Opens something');
  await noting('Opens the editor', { replace: true });

  await agent.call('act', { action: 'back' });
  expect((await newNote()).memory).toMatchObject({ note: 'Opens the editor' });
});

it('takes an app that is told to close for no crash, and saves that as a step that may exit', async () => {
  const { agent } = await opened(NOTES);
  expect(await agent.call('act', { action: 'back' })).not.toHaveProperty('crashes');
  await agent.call('save_actions_as_task', { name: 'leave' });
  expect(await agent.call('run_task', { name: 'leave' })).toMatchObject({ ok: true, findings: [] });
});
