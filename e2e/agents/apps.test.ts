import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { httpAgent } from '../../testing/agent.ts';
import { GAME, rig } from '../../testing/agent-rig.ts';
import { apkOf } from '../../testing/apk.ts';
import { canLinkFiles } from '../../testing/scratch.ts';

const APP = 'com.example.puzzle';
const refused = (words) => ({ ok: false, code: 'refused', error: expect.stringContaining(words) });

it('installs only real APKs of its folder, then configures, clears and uninstalls', async () => {
  const { agent, home } = await rig({
    sim: 'start=launcher',
    settings: { apk_folder: 'builds', policy: { packages: ['com.example.*', 'android'] } },
    home: {
      'builds/新 版/puzzle 2.apk': apkOf(APP, 2, ['android.permission.CAMERA']),
      'builds/old.apk': apkOf(APP, 1),
      'builds/other.apk': apkOf('org.other.app'),
      'builds/puzzle.zip': apkOf(APP),
      'builds/script.apk': '#!/bin/sh',
      'builds/cut.apk': apkOf(APP).subarray(0, 60),
      'outside.apk': apkOf(APP),
    },
  });
  if (canLinkFiles) symlinkSync(join(home, 'outside.apk'), join(home, 'builds', 'link.apk'));
  const install = (file, more) => agent.call('install_apk', { file, ...more });

  const { apks } = await agent.call('list_apks');
  expect(apks.map(({ file }) => file).sort()).toEqual([
    'cut.apk',
    'old.apk',
    'other.apk',
    'script.apk',
    '新 版/puzzle 2.apk',
  ]);
  for (const file of ['../outside.apk', ...(canLinkFiles ? ['link.apk'] : [])]) {
    expect(await install(file)).toMatchObject(refused('leads outside'));
  }
  expect(await install('puzzle.zip')).toMatchObject(refused('does not end in .apk'));
  expect(await install('script.apk')).toMatchObject(refused('ZIP'));
  expect(await install('cut.apk')).toMatchObject(refused('AndroidManifest.xml'));
  expect(await install('other.apk')).toMatchObject(refused('policy.packages'));
  expect(await install('新 版/puzzle 2.apk')).toMatchObject({
    package: APP,
    version_code: 2,
    version_name: '1.2',
  });
  expect(await install('old.apk')).toMatchObject({
    ok: false,
    error: expect.stringMatching(/downgrade/i),
  });

  const permit = (permission) =>
    agent.call('set_permission', { package: APP, permission, granted: true });
  expect(await permit('CAMERA')).toEqual({ ok: true });
  expect(await permit('READ_SMS')).toMatchObject({ ok: false });
  expect(await permit('WRITE_SECURE_SETTINGS')).toMatchObject({ ok: false });

  const launch = () => agent.call('launch_app', { package: APP });
  expect(await launch()).toMatchObject({ launch_state: 'COLD' });
  await agent.call('press_key', { keycode: 3 });
  expect(await launch()).toMatchObject({ launch_state: 'HOT' });
  expect(await agent.call('clear_app', { package: APP })).toEqual({ ok: true });
  expect(await launch()).toMatchObject({ launch_state: 'COLD' });

  expect(await agent.call('clear_app', { package: 'android' })).toMatchObject({ ok: false });
  expect(await agent.call('uninstall_app', { package: GAME })).toMatchObject(refused('policy'));
  expect(await agent.call('logcat')).toMatchObject(refused('give "package"'));
  expect(await agent.call('uninstall_app', { package: APP })).toEqual({ ok: true });
  const { packages } = await agent.call('list_apps');
  expect([packages.includes(GAME), packages.includes(APP)]).toEqual([true, false]);
});

it('sends intents, changes listed settings, and reads the log of a process that has gone', async () => {
  const { agent, heard } = await rig();
  const extras = { level: 3, seed: 2 ** 40, speed: 1.5, muted: true, name: 'a b' };
  const sent = await agent.call('send_intent', {
    package: GAME,
    data: 'lanternisle://shop',
    extras,
  });
  expect(sent).toMatchObject({ ok: true, activity: `${GAME}/.GameActivity` });
  expect(
    heard()
      .findLast(({ argv }) => argv?.[0] === 'am')
      .argv.slice(5),
  ).toEqual([
    ...'-a android.intent.action.VIEW -d lanternisle://shop --ei level 3'.split(' '),
    ...'--el seed 1099511627776 --ef speed 1.5 --ez muted true --es name'.split(' '),
    'a b',
  ]);
  const system = { package: 'com.android.systemui', kind: 'broadcast', action: 'X' };
  expect(await agent.call('send_intent', system)).toMatchObject(refused("phone's system"));

  expect(await agent.call('set_setting', { name: 'font_scale', value: 1.3 })).toMatchObject({
    ok: true,
  });
  expect(await agent.call('set_setting', { name: 'font_scale', value: 40 })).toMatchObject({
    ok: false,
  });
  expect((await agent.call('get_settings')).settings.font_scale).toBe(1.3);

  await agent.call('act', { action: 'wait', target: { text: 'Accept' } });
  await agent.call('stop_app', { package: GAME });
  const filter = { package: GAME, tag: 'LanternIsle', contains: 'SCREEN:' };
  const { lines } = await agent.call('logcat', filter);
  expect(lines.at(-1)).toContain('screen: agreement');
  expect(await agent.call('logcat', { ...filter, max_lines: 1 })).toMatchObject({
    lines: lines.slice(-1),
    truncated: true,
  });
  expect(await agent.call('logcat', { ...filter, level: 'E' })).toMatchObject({ lines: [] });
  expect(await agent.call('logcat', { ...filter, last_s: 0.001 })).toMatchObject({ lines: [] });
});

describe('run_test_suite', () => {
  const REPORT = `<testsuites tests="99"><testsuite>
    <testcase name="passes"/><testcase name="skips"><skipped/></testcase>
    <testcase classname="Shop" name="adds up"><failure message="1 &lt; 2"/><failure/></testcase>
  </testsuite></testsuites>`;
  const node = (script, more) => ({ command: [process.execPath, '-e', script], cwd: '.', ...more });
  const test_suites = {
    unit: node(
      `fs.copyFileSync('report.txt', 'results/unit.xml');
       console.log('x'.repeat(99999), 'the end'); process.exitCode = 1`,
      { junit: 'results' },
    ),
    broken: node('process.exit(2)', { junit: 'results' }),
    endless: node(
      `child_process.spawn(process.execPath, ['-e', 'setInterval(() => fs.appendFileSync("beats", "."), 10)'], { stdio: 'inherit' })`,
      { timeout_s: 1.5 },
    ),
    missing: { command: ['no-such-program'], cwd: '.' },
  };
  const home = { 'report.txt': REPORT, 'results/stale.xml': '<testcase name="old"/>' };

  it('gives the exit code, the tail, and the totals of this run alone', async () => {
    const made = await rig({ settings: { test_suites }, home });
    const run = (name) => made.agent.call('run_test_suite', { name });

    const unit = await run('unit');
    expect(unit).toMatchObject({
      ok: false,
      exit_code: 1,
      output_tail: expect.stringMatching(/^x{7000,8000} the end\n$/),
    });
    const failed = [{ name: 'Shop adds up', message: '1 < 2' }];
    expect(unit.junit).toEqual({ tests: 3, failures: 1, errors: 0, skipped: 1, failed });
    expect(await run('broken')).toMatchObject({ exit_code: 2, junit: null });

    expect(await run('endless')).toMatchObject({ ok: false, timed_out: true });
    const beats = join(made.home, 'beats');
    writeFileSync(beats, '');
    expect(await run('missing')).toMatchObject({
      error: expect.stringContaining('could not be started'),
    });
    expect(await run('broken')).toMatchObject({ exit_code: 2 });
    expect(readFileSync(beats, 'utf8')).toBe('');
    expect(await run('constructor')).toMatchObject(refused('unit, broken'));
  });

  it("is not switched on by a project, nor over HTTP without the workbench's token", async () => {
    const files = {
      'config.yaml': {
        test_suites: { own: test_suites.broken },
        apk_folder: '.',
        app_data: { run_as: true },
      },
    };
    const made = await rig({ transport: 'http', settings: { test_suites }, home, files });
    expect(await made.agent.call('run_test_suite', { name: 'own' })).toMatchObject({ ok: false });

    const stranger = await httpAgent(made.url);
    expect(await stranger.call('run_test_suite', { name: 'unit' })).toMatchObject(refused('token'));
    expect(existsSync(join(made.home, 'results', 'unit.xml'))).toBe(false);
    expect(await made.agent.call('run_test_suite', { name: 'broken' })).toMatchObject({
      exit_code: 2,
    });
    expect(await made.agent.call('list_apks')).toMatchObject(refused('their own settings'));
    expect(await made.agent.call('list_app_files', { package: GAME })).toMatchObject(
      refused('their own settings'),
    );
  });
});
