import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { parseOptions } from '../options.ts';
import { runShell } from '../shell/shell.ts';
import { KEY } from './keycodes.ts';
import { Phone } from './phone.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const PACKAGE = 'com.example.longnamedgame';

/** A phone whose app only notes what reaches it. */
function boot(options = '') {
  const seen = { touches: [], updates: 0, draws: 0, moving: false };
  const app = {
    packageName: PACKAGE,
    activity: '.Main',
    label: { en: 'Example', zh: '示例' },
    drawIcon() {},
    start(host) {
      seen.host = host;
      return {
        update: () => ++seen.updates > 0,
        draw(canvas) {
          canvas.fillRect(0, 0, seen.moving ? seen.updates : 1, 1);
          seen.draws++;
        },
        views: () => [],
        touch: ({ phase }) => seen.touches.push(phase),
        key() {},
      };
    },
  };
  const size = { width: 360, height: 640 };
  const phone = new Phone({ options: parseOptions(options), app, size, report() {} });
  const drag = (from, to, ms) => {
    phone.input.touch({ phase: 'down', id: 0, ...from });
    vi.advanceTimersByTime(ms);
    phone.input.touch({ phase: 'up', id: 0, ...to });
  };
  const tap = (ms = 50, at = { x: 9, y: 9 }) => drag(at, at, ms);
  const choose = (label) => {
    const all = (views) => views.flatMap((view) => [view, ...all(view.children ?? [])]);
    const { bounds } = all(phone.windows.focused.surface.views()).find(
      ({ text }) => text === label,
    );
    tap(50, { x: bounds[0] + 9, y: bounds[1] + 9 });
  };
  const log = () => phone.log.entries.map(({ tag, text }) => `${tag}: ${text}`).join('\n');
  return { phone, app, seen, drag, tap, choose, log, focus: () => phone.windows.focused?.title };
}

it('runs the app, but draws it only for a capture', () => {
  const { phone, seen } = boot();
  vi.advanceTimersByTime(1000);
  expect(seen.updates).toBeGreaterThanOrEqual(30);
  expect(seen.draws).toBe(0);

  const picture = phone.compositor.capture();
  vi.advanceTimersByTime(100);
  expect(phone.compositor.capture()).toBe(picture);
  expect(seen.draws).toBe(2);
});

it('goes home, and back by the launcher icon', () => {
  const { phone, choose, focus } = boot();
  const { pid } = phone.processes.front;
  phone.input.key(KEY.HOME);
  expect(focus()).toContain('launcher');
  choose('Example');
  expect(phone.processes.front.pid).toBe(pid);
});

it('gives a bug out once, even across a restart', () => {
  const { phone, app, seen } = boot('bugs=crash');
  expect([seen.host.takeBug('anr'), seen.host.takeBug('crash')]).toEqual([false, true]);
  seen.host.finish();
  phone.processes.launch(app);
  expect([seen.host.hasBug('crash'), seen.host.takeBug('crash')]).toEqual([true, false]);
});

describe('an app that fails', () => {
  it.each([
    ['BACK', ({ phone }) => phone.input.key(KEY.BACK)],
    ['Close app', ({ choose }) => choose('Close app')],
    ['a stop', ({ phone }) => phone.processes.stop(PACKAGE, 'test')],
    ['a start', ({ phone, app }) => phone.processes.launch(app)],
  ])('leaves a dialog that %s clears', (_, clear) => {
    const booted = boot();
    booted.seen.host.crash(['java.lang.Error: oops', 'at a.B.c(B.java:1)']);
    expect(booted.log()).toContain(
      `Process: ${PACKAGE}, PID: 6204\njava.lang.Error: oops\n\tat a.B`,
    );
    expect(booted.phone.processes.find(PACKAGE)).toBeUndefined();
    expect(booted.focus()).toBe(`Application Error: ${PACKAGE}`);
    clear(booted);
    expect(booted.focus()).not.toContain('Application Error');
  });

  it('natively goes straight to the launcher, with its name cut short in the first line', () => {
    const { seen, log, focus } = boot();
    seen.host.crashNatively();
    expect(log()).toMatch(/libc: Fatal signal 11 .* pid 6204 \(e\.longnamedgame\)\n/);
    expect(log()).toContain(`>>> ${PACKAGE} <<<`);
    expect(focus()).toContain('launcher');
  });

  it.each([
    ['', 3000, 3001],
    ['profile=phone', 5000, 15_000],
  ])(
    'by freezing, with "%s", has its dialog at %i ms and its log at %i',
    (options, dialogAt, logAt) => {
      const { phone, seen, tap, choose, log, focus } = boot(options);
      phone.log.clear(['system']);
      seen.host.freeze();
      const { updates } = seen;
      tap(dialogAt - 1);
      expect(seen).toMatchObject({ updates, touches: [] });
      expect(focus()).not.toContain('Not Responding');
      vi.advanceTimersByTime(1);
      expect(focus()).toBe(`Application Not Responding: ${PACKAGE}`);
      vi.advanceTimersByTime(logAt - dialogAt - 1);
      expect(log()).not.toContain('ANR in');
      vi.advanceTimersByTime(1);
      expect(log()).toContain(`ActivityManager: ANR in ${PACKAGE}`);

      choose('Wait');
      expect(focus()).not.toContain('Not Responding');
      vi.advanceTimersByTime(dialogAt);
      choose('Close app');
      expect(phone.processes.find(PACKAGE)).toBeUndefined();
      expect(focus()).toContain('launcher');
    },
  );
});

describe('faults', () => {
  const swipeUp = ({ drag }) => drag({ x: 180, y: 600 }, { x: 180, y: 200 }, 100);
  const pressMenu = ({ phone }) => phone.input.key(KEY.MENU);

  it.each([
    ['asleep', swipeUp, false],
    ['asleep', pressMenu, false],
    ['locked', swipeUp, true],
    ['locked', pressMenu, true],
  ])('%s, then %o, leaves locked=%s', (fault, pass, locked) => {
    const booted = boot(`faults=${fault}`);
    booted.tap();
    booted.phone.input.key(KEY.WAKEUP);
    booted.tap();
    expect(booted.focus()).toBe('NotificationShade');
    pass(booted);
    expect(booted.phone.power.locked).toBe(locked);
    expect(booted.seen.touches).toEqual([]);
  });

  it('disconnect pulls the cable 2 to 4 s after the first input', () => {
    const { phone, tap } = boot('faults=disconnect');
    phone.input.key(KEY.UNKNOWN);
    vi.advanceTimersByTime(10_000);
    tap();
    vi.advanceTimersByTime(1999);
    expect(phone.link.state).toBe('device');
    vi.advanceTimersByTime(2001);
    expect(phone.link.state).toBe('absent');
  });

  it('slow-redraw hands over each touch 2 s late', () => {
    const { seen, tap } = boot('faults=slow-redraw');
    tap(50);
    vi.advanceTimersByTime(1999);
    expect(seen.touches).toEqual(['down']);
    vi.advanceTimersByTime(1);
    expect(seen.touches).toEqual(['down', 'up']);
  });

  it('screencap-stall says nothing until the client hangs up', async () => {
    const { phone } = boot('faults=screencap-stall');
    const hangUp = new AbortController();
    const [out, ended] = [vi.fn(), vi.fn()];
    const shell = runShell('screencap', { phone, out, err: out, signal: hangUp.signal }).then(
      ended,
    );
    await vi.advanceTimersByTimeAsync(60_000);
    expect(ended).not.toHaveBeenCalled();
    hangUp.abort();
    await shell;
    expect(out).not.toHaveBeenCalled();
  });
});

describe('with profile=phone', () => {
  it('an app misses a tap shorter than a frame', () => {
    const { seen, tap } = boot('profile=phone');
    tap(0);
    vi.advanceTimersByTime(100);
    expect(seen.touches).toEqual([]);
    tap(20);
    expect(seen.touches).toEqual(['down', 'up']);
  });

  it('a tap is not short just because the simulator was too busy to read it', () => {
    const { seen, tap } = boot('profile=phone');
    const busyUntil = performance.now() + 60;
    const clock = vi.spyOn(performance, 'now').mockReturnValue(busyUntil);
    tap(0);
    clock.mockRestore();
    expect(seen.touches).toEqual(['down', 'up']);
  });

  it('a dump fails while the picture moves', async () => {
    vi.useRealTimers();
    const dump = async (moving) => {
      const { phone, seen } = boot('profile=phone');
      seen.moving = moving;
      let text = '';
      const out = (data) => (text += data);
      const { signal } = new AbortController();
      await runShell('uiautomator dump', { phone, out, err: out, signal });
      return text;
    };
    expect(await Promise.all([dump(true), dump(false)])).toEqual([
      'ERROR: could not get idle state.\n',
      'UI hierchary dumped to: /sdcard/window_dump.xml\n',
    ]);
  });
});
