import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { GAME, rig } from '../../testing/agent-rig.ts';
import { apkOf } from '../../testing/apk.ts';
import { canLinkFiles, scratchFolder } from '../../testing/scratch.ts';
import { see, taskOf } from '../../testing/task-parts.ts';

// Each argument here must be refused, or arrive as the plain text that it is. The simulator's own
// log is the witness: it tells every command that its shell ran, and every redirection.

const SHELL_SYNTAX = [
  '; canary',
  '&& canary',
  '|| canary',
  '| canary',
  '& canary',
  '$(canary)',
  '`canary`',
  "'; canary; '",
  '"; canary; "',
  String.raw`\'; canary #`,
  '\ncanary\n',
  '> /sdcard/canary',
  '${PATH}canary',
  '* canary',
  '--user canary',
  '\0; canary',
];

const game = { package: GAME };

/** The reply, or null where the call was refused in either way. */
async function accepted(agent, tool, input) {
  const { isError, content } = await agent.raw(tool, input);
  const { text } = content[0];
  expect(text, tool).not.toMatch(/\n\s+at |internal/);
  const reply = isError ? null : JSON.parse(text);
  return reply?.error === undefined ? reply : null;
}

function expectNoShell(heard) {
  expect(heard.filter(({ kind }) => kind === 'shell_error')).toEqual([]);
  expect(heard.filter(({ kind, path }) => kind === 'redirect' && path !== '/dev/null')).toEqual([]);
  expect(heard.filter(({ argv }) => argv?.[0].includes('canary'))).toEqual([]);
}

it('shell syntax is refused wherever a name is meant', async () => {
  const { agent, heard } = await rig({
    sim: 'start=launcher',
    settings: { app_data: { run_as: true } },
  });
  const places = (text) => [
    ...['launch_app', 'stop_app', 'clear_app', 'uninstall_app', 'logcat', 'list_app_files'].map(
      (tool) => [tool, { package: GAME + text }],
    ),
    ['send_intent', { ...game, action: `GO${text}` }],
    ['send_intent', { ...game, component: `.GameActivity${text}` }],
    ['send_intent', { ...game, categories: [text] }],
    ['send_intent', { ...game, extras: { [text]: 1 } }],
    ['set_permission', { ...game, permission: `CAMERA${text}`, granted: true }],
    ['set_setting', { name: `font_scale${text}`, value: 1 }],
    ['press_key', { keycode: `4${text}` }],
    ['click', { x: 1, y: 1, device_id: `sim-0001${text}` }],
    ['run_test_suite', { name: text }],
  ];
  await agent.call('list_apps');
  for (const [tool, input] of SHELL_SYNTAX.flatMap(places)) {
    expect(await accepted(agent, tool, input), JSON.stringify([tool, input])).toBeNull();
  }
  expect(JSON.stringify(heard())).not.toContain('canary');
});

it.each([
  ['run-as and scrcpy', { run_as: true }, ''],
  ['su and "input text"', { su: true }, 'root=on,faults=no-scrcpy'],
])('shell syntax arrives as text, through %s', async (_, app_data, sim) => {
  const { agent, heard, inputs } = await rig({ sim, settings: { app_data } });
  const printable = SHELL_SYNTAX.filter((text) => !/\p{Cc}/u.test(text));
  const wordsRun = () => heard().flatMap(({ argv = [] }) => argv);

  for (const text of printable) {
    const data = `lanternisle://${text}`;
    expect(
      await accepted(agent, 'send_intent', { ...game, data, extras: { a: text } }),
      text,
    ).not.toBeNull();
    expect(wordsRun()).toEqual(expect.arrayContaining([data, text]));

    const path = `files/${text}`;
    expect(
      await accepted(agent, 'write_app_file', { ...game, path, content: text }),
      text,
    ).not.toBeNull();
    expect(await agent.call('read_app_file', { ...game, path })).toMatchObject({ content: text });
  }

  await agent.call('launch_app', game);
  await agent.call('input_text', { text: printable.join('') });
  const typed = () =>
    inputs()
      .map(({ text }) => text)
      .join('');
  await expect.poll(typed).toBe(printable.join(''));
  expectNoShell(heard());
});

it('no path leads out of its folder, nor does a link', async () => {
  const secret = { 'secret.json': taskOf({ A: see('private') }), 'secret.apk': apkOf(GAME, 9) };
  const outside = scratchFolder(secret);
  const settings = { app_data: { run_as: true }, apk_folder: 'builds' };
  const { agent, project, home, heard } = await rig({
    settings,
    sim: 'start=launcher',
    home: { 'builds/.keep': '' },
  });
  mkdirSync(join(project, 'outputs'), { recursive: true });
  for (const folder of ['', 'task_definitions', 'assets/templates', 'outputs']) {
    symlinkSync(outside, join(project, folder, 'link'), 'junction');
  }
  symlinkSync(outside, join(home, 'builds', 'link'), 'junction');
  symlinkSync(outside, join(project, 'memory'), 'junction');
  symlinkSync(outside, join(project, 'assets', 'saves'), 'junction');
  if (canLinkFiles) {
    symlinkSync(join(outside, 'secret.json'), join(project, 'task_definitions', 'linked.json'));
  }

  const up = relative(project, outside);
  const paths = [
    `${outside}/secret`,
    `../${up}/secret`,
    `a/../../../${up}/secret`,
    `../${up}/secret`.replaceAll('/', '\\'),
    'link/secret',
    'secret\0',
  ];
  const task_json = JSON.stringify(secret['secret.json']);
  const including = (path) =>
    JSON.stringify({ ...secret['secret.json'], includes: [`${path}.json`] });
  const places = (path) => [
    ...['get_task', 'run_task', 'run_suite', 'renumber_task', 'lint_saved_task'].map((tool) => [
      tool,
      { name: path },
    ]),
    ['save_task', { name: path, task_json }],
    ['validate_task', { task_json: including(path) }],
    ['save_recipe', { name: path, text: 'back' }],
    ['save_suite', { name: path, suite_json: '{"cases": ["smoke"]}' }],
    ['run_task', { name: 'smoke', export_to: path }],
    ['capture_template', { name: path, region: [0, 0, 700, 700] }],
    ['find_template', { template: path }],
    ['demonstration_step', { session_dir: path }],
    ['install_apk', { file: `${path}.apk` }],
    ['save_app_data', { ...game, save: path }],
    ['memory_read', { package: path }],
    ['list_apps', { device_id: `sim:log=${path}` }],
  ];
  const onPhone = ['../other/a', '/data/system/a', 'files/../../other/a', 'files/\n../a'].flatMap(
    (path) => [
      ['list_app_files', { ...game, path }],
      ['write_app_file', { ...game, path, content: 'a' }],
      ['query_database', { ...game, path, sql: 'SELECT 1' }],
      ['get_preferences', { ...game, file: path }],
    ],
  );
  const throughFileLink = [
    ['get_task', { name: 'linked' }],
    ['run_task', { name: 'linked' }],
    ['save_task', { name: 'linked', task_json }],
  ];
  const links = [
    ...(canLinkFiles ? throughFileLink : []),
    ['memory_note', { note: 'a' }],
    ['save_app_data', { ...game, save: 'a' }],
    ...['file:///data/a', 'content://a/b', 'intent:#Intent;end'].map((data) => [
      'send_intent',
      { ...game, data },
    ]),
  ];
  const before = readFileSync(join(outside, 'secret.json'), 'utf8');

  for (const [tool, input] of [...paths.flatMap(places), ...onPhone, ...links]) {
    expect(await accepted(agent, tool, input), JSON.stringify([tool, input])).toBeNull();
  }
  expect(readdirSync(outside).sort()).toEqual(['secret.apk', 'secret.json']);
  expect(readFileSync(join(outside, 'secret.json'), 'utf8')).toBe(before);
  expect(JSON.stringify(heard())).not.toMatch(/other|\/data\/system|"install"|"am"/);
});

it.each(['stdio', 'http'])('what is oversized is refused, and %s goes on', async (transport) => {
  const { agent, inputs, audit } = await rig({ transport, sim: 'start=launcher' });
  const long = 'a'.repeat(2_000_000);
  for (const [tool, input] of [
    ['input_text', { text: long }],
    ['find_text', { text: long }],
    ['launch_app', { package: `a.${long}` }],
    ['get_task', { name: long }],
    ['click', { x: 1, y: 1, device_id: long }],
    ['click', { x: 1e15, y: -1 }],
    ['swipe', { x1: 1, y1: 1, x2: 9, y2: 9, duration_ms: 1e12 }],
    ['act', { steps: Array.from({ length: 5000 }, () => ({ action: 'back' })) }],
    ['send_intent', { ...game, extras: { a: long } }],
    ['logcat', { max_lines: 1e9 }],
    ['memory_note', { note: long }],
    ['validate_task', { task_json: '['.repeat(200_000) }],
    ['find_template', { template: 'gear', scales: Array.from({ length: 5000 }, () => 1) }],
    [long.slice(0, 10_000), {}],
    ['ocr', { roi: Array(20).fill(Array(20).fill(Array(20).fill(long.slice(0, 300)))) }],
  ]) {
    expect(await accepted(agent, tool, input), tool.slice(0, 20)).toBeNull();
  }
  await expect(agent.raw('input_text', { text: long.repeat(6) })).rejects.toThrow(
    /large|413|fetch failed/i,
  );
  expect(await agent.call('list_tasks')).toContain('smoke');
  expect(JSON.stringify(audit()).length).toBeLessThan(50_000);
  expect(inputs()).toEqual([]);
});

it('a request with a foreign Host or Origin is turned away, even with the token', async () => {
  const { url, inputs } = await rig({ transport: 'http', sim: 'start=launcher' });
  const { port, searchParams } = new URL(url);
  const statusWith = async (headers) => {
    const params = { name: 'click', arguments: { x: 5, y: 5 } };
    const sent = request(`http://127.0.0.1:${port}/mcp`, {
      method: 'POST',
      headers: {
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        authorization: `Bearer ${searchParams.get('token')}`,
        ...headers,
      },
    }).end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
    const [response] = await once(sent, 'response');
    await response.toArray();
    return response.statusCode;
  };

  const names = [
    'evil.example',
    '127.0.0.1.evil.example',
    'localhost.evil.example',
    'localhost@evil.example',
    '0.0.0.0',
  ];
  for (const name of names) {
    expect(await statusWith({ host: `${name}:${port}` }), name).toBe(403);
    expect(await statusWith({ origin: `http://${name}:${port}` }), name).toBe(403);
  }
  for (const origin of ['null', 'http://127.0.0.1:1', 'file://']) {
    expect(await statusWith({ origin }), origin).toBe(403);
  }
  expect(inputs()).toEqual([]);
  expect(await statusWith({})).toBe(200);
  await expect.poll(inputs).toHaveLength(1);
});
