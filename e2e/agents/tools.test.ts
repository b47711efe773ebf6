import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { NOTES, rig } from '../../testing/agent-rig.ts';
import { readAs } from '../../testing/ocr-text.ts';
import { see, taskOf } from '../../testing/task-parts.ts';
import { serveProject } from '../../testing/workbench.ts';

const task = (name, content) => ({ [`task_definitions/${name}.json`]: content });

it('sees the game with each recogniser, and taps a numbered mark only while it is fresh', async () => {
  const { agent, inputs, project } = await rig();
  // The title is the last to become legible as the screen fades in.
  await agent.call('act', { action: 'wait', target: { text: 'Terms of Service' } });

  const texts = (await agent.call('ocr')).map(({ text }) => text);
  expect(texts).toContainEqual(expect.stringMatching(readAs('Terms of Service')));
  expect(await agent.call('find_text', { text: 'Accept' })).toMatchObject({
    found: true,
    channel: 'ocr',
  });
  expect(await agent.call('find_text', { text: 'Zebra' })).toMatchObject({
    found: false,
    score: 0,
    center: null,
  });
  const box = await agent.call('find_template', { template: 'checkbox-empty' });
  expect(box).toMatchObject({ found: true, count: 1 });
  const captured = await agent.call('capture_template', { name: 'box.png', region: box.bbox });
  expect(captured.path).toBe(join(project, 'assets', 'templates', 'box.png'));
  expect(await agent.call('list_templates')).toContain('box');
  expect(await agent.call('detect_objects')).toMatchObject({
    found: false,
    error: expect.any(String),
  });
  expect(await agent.call('classify_scene')).toMatchObject({ ocr_available: true });

  expect(await agent.call('click_index', { index: 1 })).toMatchObject({ ok: false });
  const { elements } = await agent.call('screenshot_marked');
  const { index, center } = elements.find(({ text }) => text.includes('terms'));
  expect(await agent.call('click_index', { index: 99 })).toMatchObject({ ok: false });
  expect(await agent.call('click_index', { index })).toMatchObject({
    ok: true,
    tapped: { center },
  });
  await agent.call('act', { action: 'tap', target: { text: 'Accept' } });
  expect(await agent.call('click_index', { index })).toMatchObject({ ok: false });
  expect(inputs()).toHaveLength(2);
});

it('edits a task without loss, and refuses to save over a newer file', async () => {
  const { agent, project } = await rig();
  const file = join(project, 'task_definitions', 'smoke.json');
  const before = readFileSync(file, 'utf8');
  const smoke = await agent.call('get_task', { name: 'smoke' });
  const base_mtime_ns = smoke._file_mtime_ns;
  const save = (content) =>
    agent.call('save_task', { name: 'smoke', task_json: JSON.stringify(content), base_mtime_ns });

  expect(await save({ ...smoke, entry: 'Nowhere' })).toMatchObject({
    ok: false,
    diagnostics: [{ level: 'error' }],
  });
  expect(readFileSync(file, 'utf8')).toBe(before);
  expect(await save({ ...smoke, max_steps: 77 })).toMatchObject({ ok: true });
  const { _file_mtime_ns: _newer, ...after } = await agent.call('get_task', { name: 'smoke' });
  expect({ ...after, _file_mtime_ns: base_mtime_ns }).toEqual({ ...smoke, max_steps: 77 });
  expect(await save(smoke)).toMatchObject({ ok: false, conflict: true });

  const text = `launch ${NOTES}\n`;
  expect(await agent.call('save_recipe', { name: 'notes', text })).toMatchObject({ ok: true });
  expect(await agent.call('list_tasks')).toContain('notes');
});

it('hands off from a background run, resumes it, and keeps the device to one run', async () => {
  const handOff = taskOf({
    Ask: {
      recognition: { type: 'always' },
      action: { type: 'agent', text: 'Tick the box' },
      next: ['End'],
    },
    End: see('Terms of Service'),
  });
  const waiting = taskOf({ A: see('Never', { timeout_ms: 50_000 }) });
  const { agent } = await rig({ files: { ...task('ask', handOff), ...task('waiting', waiting) } });

  expect(await agent.call('start_task', { name: 'absent' })).toMatchObject({ ok: false });
  const asked = await agent.call('start_task', { name: 'ask' });
  const { status, result } = await agent.call('get_run_status', {
    run_id: asked.run_id,
    wait_s: 30,
  });
  expect([status, result.handoff]).toEqual([
    'agent_required',
    { node: 'Ask', instruction: 'Tick the box' },
  ]);

  await agent.call('record_actions_start', { kind: 'handoff' });
  await agent.call('press_key', { keycode: 224 });
  const { steps, manifest_path } = await agent.call('record_actions_stop');
  expect([steps.length, existsSync(manifest_path)]).toEqual([1, true]);
  const resumed = await agent.call('run_task', { name: 'ask', start_after: 'Ask' });
  expect(resumed).toMatchObject({ status: 'completed', steps: [{ node: 'End' }] });

  const { run_id } = await agent.call('start_task', { name: 'waiting' });
  expect(await agent.call('click', { x: 1, y: 1 })).toMatchObject({ code: 'device-busy', run_id });
  expect(await agent.call('get_run_status', { run_id })).toMatchObject({ status: 'running' });
  expect(await agent.call('stop_run', { run_id })).toMatchObject({ status: 'stopped' });
  expect(await agent.call('stop_run', { run_id })).toMatchObject({ status: 'stopped' });
});

it('saves a suite and runs it, and monitors the phone afterwards', async () => {
  const { agent } = await rig();
  await agent.call('save_recipe', {
    name: 'look',
    text: `launch ${NOTES}
`,
  });
  const suite_json = JSON.stringify({ cases: ['look'], landing: null });
  expect(await agent.call('save_suite', { name: 'quick', suite_json })).toMatchObject({ ok: true });

  const { run_id, cases } = await agent.call('run_suite', { name: 'quick' });
  expect(cases).toEqual(['look']);
  const status = await agent.call('get_run_status', { run_id, wait_s: 30 });
  expect(status).toMatchObject({
    status: 'done',
    kind: 'suite',
    cases_done: 1,
    result: { ok: true },
  });

  expect(await agent.call('get_new_frames')).toMatchObject({ ok: false });
  await agent.call('start_monitor', { interval_ms: 100 });
  await expect
    .poll(async () => (await agent.call('get_new_frames')).new_count, { timeout: 15_000 })
    .toBeGreaterThan(0);
  expect(await agent.call('stop_monitor')).toMatchObject({
    running: false,
    already_stopped: false,
  });
});

it('keeps its own simulator when a workbench opens', async () => {
  const { agent, project, env } = await rig({ sim: 'start=launcher' });
  await agent.call('set_setting', { name: 'font_scale', value: 1.5 });
  await serveProject(project, { device: 'sim', env });

  expect((await agent.call('get_settings')).settings.font_scale).toBe(1.5);
});

it('lists what the project and the phone have, and keeps and forgets a note', async () => {
  const { agent, inputs } = await rig({ sim: 'start=launcher' });
  expect(await agent.call('list_devices')).toMatchObject([{ device_id: 'sim-0001' }]);
  expect(await agent.call('list_suites')).toEqual(['lobby']);
  expect(await agent.call('list_custom_actions')).toContain('restore_app_data');
  expect(await agent.call('list_includes')).toContainEqual(
    expect.objectContaining({ path: 'common/boot.json' }),
  );
  expect(await agent.call('list_yolo_classes')).toMatchObject({ available: false, classes: {} });
  expect((await agent.call('get_step_labels', { name: 'smoke' })).steps).toMatchObject({
    'Start the game': '1',
  });
  expect((await agent.raw('get_task_schema')).content[0].text).toContain('on_timeout');
  expect(await agent.call('clear_replay_cache')).toEqual({ cleared: 0 });
  expect(await agent.call('calibrate_touch')).toMatchObject({ ok: true, cached: false });

  await agent.call('launch_app', { package: NOTES });
  expect(await agent.call('ui_dump')).toContainEqual(expect.objectContaining({ text: 'New note' }));
  await agent.call('swipe', { x1: 300, y1: 900, x2: 300, y2: 700, duration_ms: 100 });
  await expect.poll(inputs).toMatchObject([{ kind: 'swipe', y: 900, y2: 700 }]);

  await agent.call('memory_note', { note: 'The list' });
  const { memory, screen_id: screen } = await agent.call('ui_describe');
  expect(memory).toEqual({ note: 'The list' });
  await agent.call('memory_forget', { package: NOTES, screen });
  expect(await agent.call('ui_describe')).not.toHaveProperty('memory');

  const explored = await agent.call('explore_app', { package: NOTES, max_actions: 1 });
  expect(explored).toMatchObject({
    ok: true,
    ended: 'actions',
    screens: expect.arrayContaining(['Notes']),
  });
});
