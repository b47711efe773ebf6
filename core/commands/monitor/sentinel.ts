import { basename } from 'node:path';
import { systemClock } from '../../base/clock.ts';
import { messageOf } from '../../base/errors.ts';
import { Pulse } from '../../base/waiting.ts';
import type { Incident } from '../../device/logcat/incidents.ts';
import type { IncidentWatch } from '../../device/logcat/incident-watch.ts';
import { findingOf, isIgnored, MOST_FOREIGN_INCIDENTS } from '../../engine/incident-finding.ts';
import type { FindingDraft } from '../../engine/journal.ts';
import { FlightRecorder } from '../../evidence/recorder/flight-recorder.ts';
import type { Finding } from '../../model/finding.ts';
import { boxOf } from '../../model/geometry.ts';
import type { SentinelStatus } from '../../model/monitor.ts';
import type { Notice } from '../../model/run-event.ts';
import type { RunResult } from '../../model/run-result.ts';
import { type Frame, regionOf } from '../../vision/frame.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import type { Workspace } from '../workspace.ts';
import { BlankWatch } from './blank-watch.ts';
import { PlayedApps } from './played-apps.ts';
import { reportedAround } from './reported-incidents.ts';
import { SentinelRun } from './sentinel-run.ts';

export type SentinelNews = { finding: Finding } | { notice: Notice };

const LOG_PATIENCE_MS = 3000;

/** Watches a device for crashes and blank screens while no run does. */
export class Sentinel {
  readonly #blank: BlankWatch;
  readonly #played: PlayedApps;
  readonly #log: IncidentWatch | null;
  readonly #flight: FlightRecorder | null;
  readonly #heard: { incident: Incident; at: number }[] = [];
  readonly #news = new Pulse(systemClock);
  readonly #counts = { checked_frames: 0, gated_frames: 0, logcat_polls: 0, errors: 0 };
  readonly #toldErrors = new Set<string>();
  #opening: Promise<SentinelRun> | undefined;
  #run: SentinelRun | undefined;
  #result: RunResult | undefined;
  #following = Promise.resolve();
  #foreignCount = 0;
  #hearsLog = false;
  #isFinalized = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly open: OpenDevice,
    private readonly tell: (news: SentinelNews) => void,
  ) {
    const { findings, sentinel, scene } = workspace.project.config;
    this.#played = new PlayedApps(open.device.apps, scene.game_packages);
    this.#blank = new BlankWatch(open.device.screen, sentinel);
    this.#log = findings.enabled && findings.logcat ? open.device.watchIncidents() : null;
    this.#flight = findings.enabled ? new FlightRecorder(open, this.#log?.entries, findings) : null;
    this.#log?.incidents.add((incident) => {
      if (isIgnored(incident, findings.ignore_exceptions)) return;
      this.#heard.push({ incident, at: Date.now() });
      this.#news.fire();
    });
  }

  /** It follows the log until `signal` aborts. */
  async start(signal: AbortSignal): Promise<void> {
    await this.#attempt(signal, () => this.#keepListening(signal));
    if (this.#log) this.#following = this.#followLog(signal);
  }

  /** @param path Where the monitor has saved the frame. */
  inspect(frame: Frame, path: string | undefined, signal: AbortSignal): Promise<void> {
    return this.#attempt(signal, async () => {
      if (await this.open.isInRun()) {
        this.#counts.gated_frames++;
        this.#blank.streak = 0;
        return;
      }
      const { cutout } = regionOf(frame, boxOf(frame.size));
      const stddev = await this.workspace.workers.pixels.run('deviation', { cutout }, signal);
      if (await this.#blank.begins(stddev, signal)) {
        const app = await this.open.device.apps.foreground(signal).catch(() => null);
        await this.#record(this.#blankFinding(stddev, app, path), app, frame);
      }
      this.#counts.checked_frames++;
    });
  }

  /** After the signal of `start` has aborted. */
  async finalize(): Promise<void> {
    await this.#following;
    const signal = AbortSignal.timeout(LOG_PATIENCE_MS);
    await this.#log?.finish(signal).catch(() => {});
    await this.#attempt(signal, () => this.#recordIncidents(signal));
    this.#result = await this.#run?.seal();
    this.#flight?.close();
    this.#isFinalized = true;
  }

  status(): SentinelStatus {
    const { blank_stddev, blank_min_frames } = this.workspace.project.config.sentinel;
    return {
      enabled: true,
      device_id: this.open.device.serial,
      findings_count: this.#run?.count ?? 0,
      blank_episode_active: this.#blank.isInEpisode,
      blank_streak: this.#blank.streak,
      ...this.#counts,
      finalized: this.#isFinalized,
      blank_stddev,
      blank_min_frames,
      ...(this.#result && { report: this.#result.report }),
    };
  }

  /** A log that failed to start is tried again. */
  async #keepListening(signal: AbortSignal): Promise<void> {
    if (!this.#hearsLog) await this.#log?.start(signal);
    this.#hearsLog = true;
    await this.#played.glance(signal);
  }

  /** The log is a stream. The interval paces only the questions: has a run ended, what is in front? */
  async #followLog(signal: AbortSignal): Promise<void> {
    const intervalMs = this.workspace.project.config.sentinel.logcat_poll_interval_s * 1000;
    while (!signal.aborted) {
      await this.#attempt(signal, async () => {
        const waiting = this.#heard.length;
        const deadline = systemClock.now() + intervalMs;
        await this.#news.until(() => this.#heard.length > waiting, deadline, signal);
        await this.#keepListening(signal);
        this.#counts.logcat_polls++;
        let mayHaveMore = true;
        while (mayHaveMore) mayHaveMore = await this.#recordIncidents(signal);
      });
    }
  }

  /** Those that no run has reported. Returns whether it has taken any off the list. */
  async #recordIncidents(signal: AbortSignal): Promise<boolean> {
    const [first] = this.#heard;
    if (!first || (await this.open.isInRun())) return false;
    const heard = this.#heard.splice(0);
    const isReported = await reportedAround(first.at, this.workspace, this.open.device.serial);
    for (const { incident } of heard) {
      if (isReported(incident)) continue;
      const [named, isOurs] = await this.#played.attribute(incident, signal);
      if (!isOurs && ++this.#foreignCount > MOST_FOREIGN_INCIDENTS) continue;
      const app = isOurs ? named.process?.split(':')[0] : undefined;
      await this.#record(findingOf(named, isOurs), app ?? null);
    }
    return true;
  }

  #blankFinding(stddev: number, app: string | null, path: string | undefined): FindingDraft {
    const { blank_stddev: threshold } = this.workspace.project.config.sentinel;
    const frames = this.#blank.streak;
    const inFront = app === null ? '' : `, with ${app} in front`;
    return {
      type: 'sentinel_blank_screen',
      severity: 'warning',
      message: `The screen was blank for ${frames} frames in a row${inFront}.`,
      extra: {
        stddev: Number(stddev.toFixed(2)),
        threshold,
        frames,
        frame: path && basename(path),
        process: app,
      },
    };
  }

  async #record(draft: FindingDraft, app: string | null, frame?: Frame): Promise<void> {
    this.#opening ??= SentinelRun.open({
      workspace: this.workspace,
      device: this.open.device,
      flight: this.#flight,
      onEvent: (event) => {
        if (event.event === 'finding') this.tell({ finding: event.finding });
        if (event.event === 'notice') this.tell({ notice: event });
      },
    });
    try {
      this.#run = await this.#opening;
    } catch (error) {
      this.#opening = undefined;
      throw error;
    }
    this.#run.add(draft, app, frame);
  }

  /** Trouble is counted, told once, and never ends the watch. */
  async #attempt(signal: AbortSignal, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (signal.aborted) return;
      this.#counts.errors++;
      const message = messageOf(error);
      if (!this.#toldErrors.has(message))
        this.tell({ notice: { code: 'sentinel-error', message } });
      this.#toldErrors.add(message);
    }
  }
}
