import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { GAME, startSimulator } from '../../../simulator/testing/running-simulator.ts';
import { playproof, runArguments, startCli } from '../../../testing/cli.ts';
import { filesUnder, scratchFolder } from '../../../testing/scratch.ts';
import { act, taskOf } from '../../../testing/task-parts.ts';
import { PlayproofError } from '../../base/errors.ts';
import { unstoppable } from '../../base/waiting.ts';
import { invoke } from '../gate.ts';
import { PLACEHOLDER_JAR } from '../simulator-process.ts';
import { Workspace } from '../workspace.ts';
import { BlankWatch } from './blank-watch.ts';
import { PlayedApps } from './played-apps.ts';

const CONFIG = {
  adb: { reconnect_s: 0 },
  findings: { video_after_s: 0 },
  sentinel: { logcat_poll_interval_s: 0.1 },
};

async function watchPhone(options = '', settings = {}, config = {}) {
  const phone = await startSimulator(options);
  const project = scratchFolder({ 'config.yaml': { ...CONFIG, ...config } });
  const adb = { host: '127.0.0.1', port: phone.serverPort };
  const workspace = await Workspace.open({
    project,
    settings: { adb, scrcpyServer: PLACEHOLDER_JAR },
  });
  onTestFinished(() => workspace.close());
  const call = (name, input = {}) =>
    invoke(name, input, { workspace, signal: unstoppable(), report: () => {} });
  const started = await call('monitor.start', { interval_ms: 100, ...settings });
  const until = (check) =>
    vi.waitFor(async () => check(await call('monitor.frames')), { timeout: 30_000 });
  const reports = () =>
    filesUnder(workspace.outFolder, /^report\.json$/).map((file) =>
      JSON.parse(readFileSync(file, 'utf8')),
    );
  return { phone, workspace, call, started, until, reports };
}

describe('a monitor', () => {
  it('keeps the newest frames, hands each out once, and writes no run on a healthy game', async () => {
    const { call, started, workspace } = await watchPhone('size=1080x1920', { max_frames: 2 });
    const newest = () => readdirSync(started.monitor_dir).filter((name) => name.endsWith('.png'));
    await vi.waitFor(() => expect(newest().at(-1) >= 'frame_000005').toBe(true), 30_000);

    const stopped = await call('monitor.stop');
    expect(stopped).toMatchObject({
      running: false,
      already_stopped: false,
      frames_on_disk: 2,
      dropped: stopped.frames_total - 2,
      sentinel: { findings_count: 0, finalized: true },
    });
    const { frames } = await call('monitor.frames');
    expect(frames.map(({ path }) => basename(path))).toEqual(newest());
    expect(frames[0]).toMatchObject({ width: 720, height: 1280 });
    expect(await call('monitor.frames')).toMatchObject({ new_count: 0 });
    expect(await call('monitor.stop')).toMatchObject({ already_stopped: true });
    expect(existsSync(workspace.findingsFolder)).toBe(false);
    await expect(call('monitor.stop', { device_id: 'other' })).rejects.toThrow(
      /has had no monitor/,
    );
  });

  it('gives up on a phone that has gone', async () => {
    const { phone, until } = await watchPhone('start=launcher');
    phone.process.child.kill();
    await until((status) =>
      expect(status).toMatchObject({ running: false, latched_off: expect.stringMatching(/^10 /) }),
    );
  });
});

describe('its sentinel', () => {
  it('reports a crash at once, and seals its run when the monitor is restarted', async () => {
    const config = { findings: { video_after_s: 0, export_dir: 'zips' } };
    const { phone, call, reports, workspace } = await watchPhone('', {}, config);
    await phone.process.order({ do: 'crash' });
    await vi.waitFor(() => expect(reports()).toHaveLength(1), 30_000);
    expect(reports()[0]).toMatchObject({
      task: 'monitor_sentinel',
      app: { package: GAME },
      findings: [
        {
          type: 'crash',
          severity: 'critical',
          extra: { source: 'monitor_sentinel' },
          evidence: { screenshot: '01_crash.png', logcat: '01_crash_logcat.log' },
        },
      ],
    });

    expect(await call('monitor.start', { sentinel: false })).toMatchObject({
      restarted: true,
      sentinel: { enabled: false },
    });
    expect(readdirSync(workspace.exportFolder)).toEqual([
      expect.stringMatching(/monitor_sentinel.*completed\.zip$/),
    ]);
  });

  it("stands back during another process's run, and repeats nothing that it reported", async () => {
    const { phone, call, until, reports, workspace } = await watchPhone();
    const task = taskOf({ Wait: act('wait', { duration_ms: 2000 }) }, { package: GAME });
    const run = startCli([...runArguments(task), '--out', workspace.outFolder], {
      adbPort: phone.serverPort,
    });
    await run.said(/✓.*Wait/);
    await phone.process.order({ do: 'crash' });
    expect((await run.exit).json.findings).toMatchObject([{ type: 'crash' }]);

    await until(({ sentinel }) => expect(sentinel.gated_frames).toBeGreaterThan(0));
    expect((await call('monitor.stop')).sentinel).toMatchObject({ findings_count: 0, errors: 0 });
    expect(reports().map((report) => report.task)).toEqual(['task']);
  });

  it('reports a blank screen once, but not that of a secure window', async () => {
    // To this threshold every screen is blank.
    const config = { sentinel: { blank_stddev: 200 } };
    const { phone, call, until, reports } = await watchPhone('faults=secure-window', {}, config);
    await until(({ sentinel }) => expect(sentinel.checked_frames).toBeGreaterThan(6));
    expect((await call('monitor.frames')).sentinel.findings_count).toBe(0);

    await phone.process.order({ do: 'fault', name: 'secure-window', on: false });
    await until(({ sentinel }) => expect(sentinel.blank_streak).toBeGreaterThan(8));
    await call('monitor.stop');
    expect(reports()[0].findings).toMatchObject([
      { type: 'sentinel_blank_screen', extra: { frames: 3, threshold: 200, process: GAME } },
    ]);
  });
});

describe('BlankWatch', () => {
  async function episodes(deviations, screen = {}) {
    const awake = { assertUsable: async () => {}, isSecure: async () => false, ...screen };
    const watch = new BlankWatch(awake, { blank_stddev: 8, blank_min_frames: 3 });
    const begun = [];
    for (const [index, deviation] of deviations.entries())
      if (await watch.begins(deviation, unstoppable())) begun.push(index);
    return begun;
  }

  it('lets a fade pass, and is armed again by a picture', async () => {
    expect(await episodes([0, 0, 40, 0, 0, 0, 0, 0, 8, 7, 7, 7])).toEqual([5, 11]);
  });

  it('does not blame the game for a phone that sleeps', async () => {
    const assertUsable = () => Promise.reject(new PlayproofError('device-locked', 'asleep'));
    expect(await episodes([0, 0, 0, 0, 0, 0], { assertUsable })).toEqual([]);
  });
});

it('blames only the apps that have been in front', async () => {
  const played = new PlayedApps({ foreground: async () => 'a.game', pidsOf: async () => [42] }, []);
  const isOurs = async (type, process, pid) =>
    (await played.attribute({ type, process, pid }, unstoppable()))[1];
  expect(await isOurs('crash', 'com.google.android.gms', 7)).toBe(false);
  await played.glance(unstoppable());
  expect([
    await isOurs('crash', 'a.game', 42),
    await isOurs('engine_exception', null, 42),
    await isOurs('crash', 'a.chat', 7),
    await isOurs('engine_exception', null, 7),
  ]).toEqual([true, true, false, false]);
});

describe('playproof monitor', () => {
  it('prints a crash as it happens, and reports it on Ctrl-C', async ({ skip }) => {
    skip(process.platform === 'win32', 'a signal sent to a child kills it outright');
    const phone = await startSimulator();
    const project = scratchFolder({ 'config.yaml': CONFIG });
    const cli = startCli(['monitor', '--project', project], { adbPort: phone.serverPort });
    await cli.said(/Watching sim-0001/);
    await phone.process.order({ do: 'crash' });
    await cli.said(/critical: crash/);
    cli.child.kill('SIGINT');
    const { code, json } = await cli.exit;
    expect(existsSync(json.sentinel.report.report_html_path)).toBe(true);
    expect(code).toBe(130);
  });

  it('passes after a quiet time, and says so where there is no device', async () => {
    expect((await playproof(['monitor', '--device', 'sim', '--for', '1'])).code).toBe(0);
    expect((await playproof(['monitor'])).code).toBe(3);
  });
});
