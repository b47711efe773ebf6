import { systemClock } from '../../../core/base/clock.ts';
import { follow, sleepUntil } from '../../../core/base/waiting.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { MonitorUpdate } from '../../../core/commands/monitor/monitors.ts';
import { MONITOR_COMMANDS } from '../../../core/commands/monitor/table.ts';
import type { Finding } from '../../../core/model/finding.ts';
import type { MonitorStatus } from '../../../core/model/monitor.ts';
import { failingFindings, type FailOn } from '../../../core/model/verdict.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain, type Terminal } from '../terminal.ts';
import { headline } from '../views/progress.ts';

export interface MonitorFlags {
  for?: number;
  interval?: number;
  maxFrames?: number;
  fullResolution?: boolean;
  failOn: FailOn;
}

/** Watches until Ctrl-C, the end of `--for`, or the loss of the device. */
export function monitor(invocation: Invocation, flags: MonitorFlags): Promise<number> {
  const { terminal, signal } = invocation;
  return inWorkspace(invocation, async (call) => {
    const findings: Finding[] = [];
    const done = new AbortController();
    const listening = new AbortController();
    const show = (update: MonitorUpdate): void => {
      showUpdate(terminal, update);
      if (update.finding) findings.push(update.finding);
      if (!update.status.running) done.abort();
    };
    MONITOR_COMMANDS['monitor.watch']
      .watch({}, { ...call, signal: listening.signal }, show)
      .catch(() => {});

    const input = {
      device_id: invocation.flags.device,
      interval_ms: flags.interval,
      max_frames: flags.maxFrames,
      full_resolution: flags.fullResolution,
    };
    const { device_id, monitor_dir } = await invoke('monitor.start', input, call);
    terminal.say(`Watching ${terminal.colors.bold(plain(device_id))}. Ctrl-C stops it.`);
    terminal.say(`Frames: ${monitor_dir}`);

    follow(done, signal);
    const deadline = systemClock.now() + (flags.for ?? Infinity) * 1000;
    await sleepUntil(systemClock, deadline, done.signal).catch(() => {});
    const status = await invoke('monitor.stop', {}, call);
    listening.abort();

    showSummary(terminal, status);
    terminal.result(status);
    if (status.latched_off !== null) return EXIT.noDevice;
    if (signal.aborted) return EXIT.stopped;
    return failingFindings(findings, flags.failOn).length > 0 ? EXIT.failed : EXIT.ok;
  });
}

function showUpdate(terminal: Terminal, { finding, notice }: MonitorUpdate): void {
  const { dim, yellow } = terminal.colors;
  if (notice) terminal.warn(yellow(plain(notice.message)));
  if (!finding) return;
  terminal.say(`${dim(finding.time.slice(11, 19))} ${headline(terminal.colors, finding)}`);
  terminal.say(`         ${plain(finding.message)}`);
}

function showSummary(terminal: Terminal, status: MonitorStatus): void {
  const { sentinel, latched_off, frames_total } = status;
  if (latched_off !== null) terminal.warn(terminal.colors.red(`Gave up. ${plain(latched_off)}`));
  const found = sentinel.enabled ? counted(sentinel.findings_count, 'finding') : 'no sentinel';
  terminal.say(`Stopped after ${counted(frames_total, 'frame')}, with ${found}.`);
  if (!sentinel.enabled || !sentinel.report) return;
  terminal.say(`Report: ${sentinel.report.report_html_path ?? 'could not be written'}`);
  if (sentinel.report.export_path) terminal.say(`Exported: ${sentinel.report.export_path}`);
}
