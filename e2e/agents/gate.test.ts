import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { GAME, NOTES, rig } from '../../testing/agent-rig.ts';
import { apkOf } from '../../testing/apk.ts';
import { playproof } from '../../testing/cli.ts';
import { filesUnder } from '../../testing/scratch.ts';
import { taskOf } from '../../testing/task-parts.ts';

const doing = (action) => taskOf({ A: { recognition: { type: 'always' }, action } });

it('a dry run plans each change, and makes none', async () => {
  const { agent, project, heard, inputs } = await rig({
    flags: ['--dry-run'],
    settings: {
      apk_folder: '.',
      app_data: { run_as: true },
      test_suites: { unit: { command: ['false'], cwd: '.' } },
    },
    home: { 'a.apk': apkOf('com.example.puzzle') },
  });
  const snapshot = () =>
    filesUnder(project, /^(?!audit-)/).map((file) => [file, readFileSync(file, 'latin1')]);
  const before = snapshot();
  const game = { package: GAME };
  await expect
    .poll(() => agent.call('find_text', { text: 'Accept' }), { timeout: 20_000 })
    .toMatchObject({ found: true });

  const calls = {
    click: { x: 5, y: 5 },
    swipe: { x1: 1, y1: 1, x2: 99, y2: 99 },
    press_key: { keycode: 4 },
    input_text: { text: 'a' },
    act: { action: 'tap', target: { text: 'Accept' } },
    learn: {},
    explore_app: game,
    launch_app: game,
    stop_app: game,
    clear_app: game,
    uninstall_app: game,
    install_apk: { file: 'a.apk' },
    send_intent: { ...game, data: 'lanternisle://shop' },
    set_permission: { ...game, permission: 'RECORD_AUDIO', granted: true },
    set_setting: { name: 'show_touches', value: 1 },
    set_preference: { ...game, file: 'a', key: 'b', value: 1 },
    write_app_file: { ...game, path: 'files/a', content: 'a' },
    save_app_data: { ...game, save: 'a' },
    run_test_suite: { name: 'unit' },
    capture_template: { name: 'a', region: [100, 400, 600, 700] },
    save_task: { name: 'a', task_json: JSON.stringify(doing({ type: 'none' })) },
    renumber_task: { name: 'smoke' },
    run_task: { name: 'smoke' },
    run_suite: { name: 'lobby' },
    memory_note: { note: 'a' },
    start_monitor: {},
  };
  for (const [tool, input] of Object.entries(calls)) {
    const reply = await agent.call(tool, input);
    expect(reply, tool).toMatchObject({ ok: true, dry_run: true, plan: expect.any(Array) });
  }
  expect((await agent.call('clear_app', game)).plan).toEqual([`'pm' 'clear' '${GAME}'`]);
  expect(await agent.call('click', { x: 9999, y: 5 })).toMatchObject({ ok: false });
  expect(await agent.call('run_task', { name: 'absent' })).toMatchObject({ ok: false });

  expect(inputs()).toEqual([]);
  const lines = heard().map(({ argv = [] }) => argv.join(' '));
  expect(lines.filter((line) => /^(am|input|tar|mv|settings put|pm (?!list))/.test(line))).toEqual(
    [],
  );
  expect(snapshot()).toEqual(before);
});

it('allow-lists hold for tools and tasks alike, and a project can only narrow them', async () => {
  const { agent, inputs } = await rig({
    settings: { policy: { packages: [GAME], keys: [3, 4] } },
    files: {
      'config.yaml': { policy: { packages: [GAME, NOTES], keys: [4, 26] } },
      'task_definitions/power.json': doing({ type: 'key', params: { keycode: 26 } }),
      'task_definitions/notes.json': doing({
        type: 'custom',
        name: 'launch_app',
        params: { package: NOTES },
      }),
    },
  });
  for (const [tool, input] of [
    ['press_key', { keycode: 26 }],
    ['press_key', { keycode: 3 }],
    ['act', { steps: [{ action: 'back' }, { action: 'key', keycode: 26 }] }],
    ['launch_app', { package: NOTES }],
    ['stop_app', { package: NOTES }],
    ['explore_app', { package: NOTES }],
    ['run_task', { name: 'power' }],
    ['start_task', { name: 'notes' }],
  ]) {
    expect(await agent.call(tool, input), tool).toMatchObject({ ok: false, code: 'refused' });
  }
  await agent.call('press_key', { keycode: 4 });
  await expect.poll(inputs).toMatchObject([{ kind: 'key', keycode: 4 }]);
});

it('audits accepted and refused calls, with just what the phone ran', async () => {
  const { agent, audit, heard } = await rig();
  await agent.call('stop_app', { package: GAME });
  await agent.call('get_task', { name: '../secret' }).catch(() => {});
  await agent.raw('click', { x: 'left' });
  await agent.raw('shell', { command: 'id' });

  const calls = audit().filter(({ outcome }) => outcome);
  expect(calls.map(({ outcome }) => outcome)).toEqual(['ok', 'refused', 'refused', 'refused']);
  const opened = audit().filter(({ command }) => command);
  expect(opened[0]).toMatchObject({
    schema_version: 1,
    caller: 'stdio',
    command: 'stop_app',
    arguments: { package: GAME },
  });
  expect(opened.at(-1)).toMatchObject({ command: 'shell', arguments: { command: 'id' } });

  // What the open device asks in the background is written a moment later.
  const sent = () =>
    audit()
      .flatMap((line) => line.sent.map(({ request }) => request))
      .join('\n');
  const ran = heard().filter(({ argv }) => argv && argv[0] !== 'echo');
  expect(ran.map(({ argv }) => argv.join(' '))).toContain(`am force-stop ${GAME}`);
  for (const { argv } of ran) {
    await expect
      .poll(sent, { timeout: 15_000 })
      .toContain(argv.map((word) => `'${word}'`).join(' '));
  }
});

it('prints the list of what can be sent', async () => {
  const { json } = await playproof(['allowlist', '--project', join(import.meta.dirname, '..')]);
  expect(json.shapes).toContainEqual(
    expect.objectContaining({ pattern: 'pm clear <package>', changes_device: true }),
  );
});

it('keeps a secret out of the audit, the action log and a saved task', async () => {
  const { agent, project, inputs } = await rig({ sim: 'start=launcher' });
  const typing = (text, secret) =>
    agent.call('act', { action: 'type', target: { text: 'Title' }, text, secret });
  await agent.call('record_actions_start');
  await agent.call('launch_app', { package: NOTES });
  await agent.call('act', { action: 'tap', target: { text: 'New note' } });
  await typing('Mira ${1}', false);
  await agent.call('input_text', { text: 'hunter2', secret: true });
  await agent.raw('input_text', { text: 'hunter2', secrte: true });
  await agent.raw('pair_device', { code: 'hunter2' });
  await agent.call('validate_task', { task_json: '{"params": {"password": "hunter2"}}' });
  await agent.call('record_actions_stop');
  const saved = await agent.call('save_actions_as_task', { name: 'note', check_end: false });
  expect(saved.needs_params).toEqual(['password']);
  await agent.call('run_task', { name: 'note', params: { password: 'other' } });

  const typed = inputs()
    .map(({ text = '' }) => text)
    .join('');
  expect(typed).toBe('Mira ${1}hunter2Mira ${1}other');
  const textOf = (name) =>
    filesUnder(project, name)
      .map((file) => readFileSync(file, 'utf8'))
      .join();
  expect(textOf(/\.jsonl?$/)).not.toContain('hunter2');
  expect(textOf(/^audit-/)).toContain('Mira');
});
