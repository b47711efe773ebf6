import { type Deed, Deeds } from '../../../agent/deeds.ts';
import type { CrashNews, HeardCrash } from '../../../agent/screen/operator.ts';
import { systemClock } from '../../../base/clock.ts';
import { messageOf } from '../../../base/errors.ts';
import type { Listeners } from '../../../base/listeners.ts';
import { abortable, Pulse, unstoppable } from '../../../base/waiting.ts';
import { isSystemApp } from '../../../device/apps.ts';
import type { Incident } from '../../../device/logcat/incidents.ts';
import type { IncidentWatch } from '../../../device/logcat/incident-watch.ts';
import type { LogEntry } from '../../../device/logcat/log-line.ts';
import { findingOf, isIgnored } from '../../../engine/incident-finding.ts';
import { silentDeath } from '../../../engine/process-watch.ts';
import { Turns } from '../../../model/turns.ts';
import { PlayedApps } from '../../monitor/played-apps.ts';
import type { Service } from '../../workspace.ts';
import type { Seat } from '../seat.ts';
import { CrashFiling } from './crash-filing.ts';

/** The app that was last seen in front. */
interface Running {
  app: string;
  pid: number;
  /** The link's downtime then. While it was down, the phone may as well have restarted. */
  downtimeMs: number;
}

/** From a crash's first line until the log has all of it. */
const TOMBSTONE_MS = 2500;
const LAST_WORDS_MS = 3000;
const MOST_UNTOLD = 20;
/** How the system words the end of an app that it was asked to stop, clear, replace or dismiss. */
const ON_REQUEST =
  /Killing \d+:.*: (?:stop |remove task|clear data|deletePackage|installPackage|permissions revoked)/;

/** Follows a seat's log for the crashes of the apps that have been in front. */
export class SeatCrashes implements CrashNews, Service {
  filesFindings = true;
  readonly #log: IncidentWatch;
  readonly #played: PlayedApps;
  readonly #filing: CrashFiling;
  readonly #news = new Pulse(systemClock);
  readonly #checks = new Turns();
  readonly #untold: HeardCrash[] = [];
  /** The last incident that ended or froze a process. */
  #lastFatal: Incident | undefined;
  #running: Running | undefined;
  #mayQuit = false;
  #starting: Promise<void> | undefined;
  #hearing = Promise.resolve();

  constructor(private readonly seat: Seat) {
    const { device } = seat.open;
    const { scene } = seat.workspace.project.config;
    this.#log = device.watchIncidents();
    this.#played = new PlayedApps(device.apps, scene.game_packages);
    this.#filing = new CrashFiling(seat, this.#log.entries);
    this.#log.incidents.add((incident) => this.#hear(incident));
    seat.part(Deeds).added.add((deed) => this.#note(deed));
  }

  get entries(): Listeners<LogEntry> {
    return this.#log.entries;
  }

  async start(signal: AbortSignal): Promise<void> {
    if (!this.seat.workspace.project.config.findings.logcat) return;
    this.#starting ??= this.#log.start(this.seat.ended).catch((error: unknown) => {
      this.#starting = undefined;
      throw error;
    });
    await abortable(this.#starting, signal);
    await this.#check(signal);
  }

  async take(signal: AbortSignal): Promise<HeardCrash[]> {
    if (!this.#starting) return [];
    await this.#check(signal);
    // The dialog of an ANR that has been heard may stay for good.
    const isFrozen = this.#lastFatal?.type === 'anr' && this.#lastFatal.pid === this.#running?.pid;
    if (!isFrozen) await this.#log.awaitLateAnr(signal);
    await abortable(this.#hearing, signal);
    return this.#untold.splice(0);
  }

  async close(): Promise<void> {
    if (this.#starting) await this.#log.finish(AbortSignal.timeout(LAST_WORDS_MS)).catch(() => {});
    await this.#hearing;
    this.#filing.close();
  }

  #note({ what, mayQuit = false }: Deed): void {
    this.#mayQuit = mayQuit;
    // An app that dies as it starts is never seen in front.
    if (what.kind === 'launch') this.#played.add(what.package);
  }

  /** One at a time, so that a death is found once. */
  #check(signal: AbortSignal): Promise<void> {
    return this.#checks.take(() => this.#checkProcess(signal));
  }

  /** An app is gone before the log says why, and the log may say nothing. */
  async #checkProcess(signal: AbortSignal): Promise<void> {
    const { apps, link } = this.seat.open.device;
    // Where "pidof" fails, the log alone has to tell.
    const pidsOf = (app: string): Promise<number[] | undefined> =>
      apps.pidsOf(app, signal).catch(() => undefined);
    const front = await apps.foreground(signal);
    const before = this.#running;
    const pids = before && (await pidsOf(before.app));
    if (before && pids && !pids.includes(before.pid) && before.downtimeMs === link.downtimeMs) {
      await this.#inquire(before, signal);
    }

    signal.throwIfAborted();
    this.#running = undefined;
    if (front === null || isSystemApp(front)) return;
    this.#played.add(front);
    const [pid] = (front === before?.app ? pids : await pidsOf(front)) ?? [];
    if (pid !== undefined) this.#running = { app: front, pid, downtimeMs: link.downtimeMs };
  }

  async #inquire({ app, pid }: Running, signal: AbortSignal): Promise<void> {
    const account = await this.#log.accountOf(pid, signal);
    if (account === 'reported') {
      const deadline = systemClock.now() + TOMBSTONE_MS;
      await this.#news.until(() => this.#lastFatal?.pid === pid, deadline, signal);
    } else if (!this.#mayQuit && !account.some((line) => ON_REQUEST.test(line))) {
      const death = silentDeath(app, pid, account);
      if (death) this.#hear(death);
    }
  }

  #hear(incident: Incident): void {
    const { findings } = this.seat.workspace.project.config;
    if (isIgnored(incident, findings.ignore_exceptions)) return;
    if (incident.type !== 'engine_exception') this.#lastFatal = incident;
    const files = this.filesFindings;
    this.#hearing = this.#hearing
      .then(() => this.#judge(incident, files))
      .catch((error: unknown) => {
        this.seat.notices.emit({ code: 'sentinel-error', message: messageOf(error) });
      });
    this.#news.fire();
  }

  async #judge(heard: Incident, files: boolean): Promise<void> {
    const [incident, isOurs] = await this.#played.attribute(heard, unstoppable());
    // A run reports what happens during it.
    if (!isOurs || (files && (await this.seat.open.isInRun()))) return;
    const finding = findingOf(incident, true);
    const app = incident.process?.split(':')[0] ?? null;
    const crash: HeardCrash['crash'] = {
      type: incident.type,
      package: app,
      message: finding.message,
    };
    if (this.#untold.push({ incident, crash }) > MOST_UNTOLD) this.#untold.shift();
    if (files) crash.report = await this.#filing.file(incident, finding, app);
  }
}
