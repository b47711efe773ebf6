import sharp from 'sharp';
import { expect, it } from 'vitest';
import { GAME, startSimulator, watchText } from '../testing/running-simulator.ts';

it('runs lists, variables, pipes and redirections', async () => {
  const { shell } = await startSimulator();
  expect(await shell(`'pidof' 'none'; echo "status $?" '$?'`)).toBe('status 1 $?\n');
  expect(await shell('false && echo no || echo yes')).toBe('yes\n');
  expect(await shell('A=1 true; B="2  3"; echo "[$A]" $B')).toBe('[] 2 3\n');
  expect(await shell('nope 2>/dev/null; echo $?')).toBe('127\n');
  expect(await shell('echo a > /sdcard/f; echo b >> /sdcard/f; cat /sdcard/f | grep b')).toBe(
    'b\n',
  );
  expect(await shell("echo first; echo 'open")).toBe('/system/bin/sh: no closing quote\n');
  expect(await shell('wm dance; logcat --dance; dumpsys dance')).toBe(
    "Unknown command: dance\nlogcat: Unknown option '--dance'.\nCan't find service: dance\n",
  );
});

it('types exactly what reaches `input`, and refuses what it cannot', async () => {
  const { shell, process } = await startSimulator();
  await shell(`input text 'a  b & "d" $e (g);'; input text a b; input text "$e!"`);
  expect(await shell('input text 勇者')).toContain('NullPointerException');
  expect(await shell('input tap 1 x')).toContain('NumberFormatException');
  await process.order({ do: 'fault', name: 'input-denied', on: true });
  expect(await shell('input tap 1 1')).toMatch(/SecurityException.*INJECT_EVENTS/);

  const typed = (await process.inputs(3)).map((input) => input.text);
  expect(typed).toEqual(['a  b & "d" $e (g);', 'a', '!']);
});

it('resolves, starts and stops an app', async () => {
  const { shell } = await startSimulator('start=launcher');
  const resolve = 'cmd package resolve-activity --brief -c android.intent.category.LAUNCHER';
  const component = (await shell(`${resolve} ${GAME}`)).trim().split('\n').at(-1);

  expect(await shell(`${resolve} com.none`)).toBe('No activity found\n');
  expect(await shell(`am start -W -n ${component}`)).toMatch(/Status: ok\nLaunchState: COLD/);
  expect(await shell(`am start -W -n ${component}`)).toContain('Warning: Activity not started');
  expect(await shell(`am start -n ${GAME}/.None`)).toContain('Error type 3');
  expect(await shell('dumpsys activity activities')).toMatch(/ ResumedActivity: .*lanternisle/);
  expect(await shell(`am force-stop ${GAME}; pidof ${GAME}`)).toBe('');
  expect(await shell('dumpsys window')).toMatch(/mCurrentFocus=.*launcher3/);
});

it('captures the screen as it is turned, raw or as PNG', async () => {
  const { bytes, shell, process } = await startSimulator('size=640x360,start=launcher');
  const raw = await bytes('screencap');
  expect(raw.toString('hex', 0, 16)).toBe('80020000' + '68010000' + '01000000' + '01000000');
  const decoded = await sharp(await bytes('screencap -p'))
    .raw()
    .toBuffer();
  expect(decoded.equals(raw.subarray(16))).toBe(true);

  await process.order({ do: 'rotate', rotation: 1 });
  expect((await bytes('screencap')).readUInt32LE()).toBe(360);
  expect(await shell('wm size; dumpsys window displays')).toMatch(/640x360.*mRotation=1/s);
});

it('has a second display, noise, and secure windows when told to', async () => {
  const { bytes, shell } = await startSimulator('faults=multi-display+secure-window');
  const ids = (await shell('dumpsys SurfaceFlinger --display-id')).match(/\d{19}/g);
  expect(ids).toHaveLength(2);
  expect(await shell('screencap -p')).toMatch(/^\[Warning] Multiple displays/);
  expect(await shell('screencap -p 2>/dev/null')).toMatch(/^libgralloc.*\n.PNG/);
  expect(await shell(`screencap -p -d ${ids[0]}`)).toMatch(/^libgralloc.*\n.PNG/);

  const pixels = (await bytes('screencap')).subarray(-720 * 1280 * 4);
  expect(pixels.equals(Buffer.alloc(pixels.length, Buffer.of(0, 0, 0, 255)))).toBe(true);
  expect(await shell('dumpsys window windows')).toMatch(/ fl=.* SECURE /);
});

it('shows a crash in the log and in a dialog that can be dumped and tapped', async () => {
  const { shell, stream, process } = await startSimulator('lang=zh');
  const logged = watchText(await stream('logcat -v threadtime -v epoch'));
  await logged(/Start proc/);
  await process.order({ do: 'log', base64: Buffer.of(0xff, 0x0a).toString('base64') });
  await process.order({ do: 'crash' });

  expect(await logged(/has died/)).toMatch(
    /\n\xff\n.*crash\n {9}\d{10}\.\d{3} {2}6204 {2}6204 E AndroidRuntime: FATAL EXCEPTION: main\n/s,
  );
  expect(await shell('dumpsys window')).toContain(`u0 Application Error: ${GAME}}`);
  const xml = await shell('uiautomator dump /dev/tty');
  expect(xml).toMatch(/屡次停止运行.*<\/hierarchy>UI hierchary dumped to: \/dev\/tty\n$/);
  const [, left, top] = /text="关闭应用".*?bounds="\[(\d+),(\d+)/.exec(xml);
  await shell(`input tap ${Number(left) + 9} ${Number(top) + 9}`);
  expect(await shell('dumpsys window')).not.toContain('Application Error');
});

it('leaves the old dump in place when a dump fails', async () => {
  const { shell, process } = await startSimulator();
  await shell('uiautomator dump /sdcard/ui.xml');
  await process.order({ do: 'fault', name: 'dump-fails', on: true });
  expect(await shell('uiautomator dump /sdcard/ui.xml; echo $?; cat /sdcard/ui.xml')).toMatch(
    /^ERROR: could not get idle state.\n0\n<\?xml/,
  );
});

it('with profile=phone has its own clock, old crashes and a noisy log', async () => {
  const { shell, stream } = await startSimulator('profile=phone');
  const now = await shell('date +%s.%N');
  expect(now).toMatch(/^\d{10}\.\d{9}\n$/);
  expect(Math.abs(Number(now) - Date.now() / 1000)).toBeGreaterThan(2 * 3600);
  expect(await shell('logcat -d')).toMatch(/FATAL EXCEPTION.*Fatal signal 11.*ANR in/s);

  const logged = watchText(await stream(`logcat -v threadtime -T ${Number(now).toFixed(3)}`));
  const recent = await logged(/^\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} +\d+ +\d+ [DIWE] /m);
  expect(recent).not.toMatch(/FATAL|Fatal|ANR/);
});

it('reports sleep and the keyguard', async () => {
  const { shell } = await startSimulator('faults=asleep');
  const state = 'dumpsys power; dumpsys window policy';
  expect(await shell(state)).toMatch(/mWakefulness=Asleep.* showing=true.* secure=false/s);
  await shell('input keyevent 224; wm dismiss-keyguard');
  expect(await shell(state)).toMatch(/mWakefulness=Awake.* showing=false/s);
});
