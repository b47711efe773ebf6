import type { App, AppFiles, AppHost } from '../apps/app.ts';
import type { Report } from '../events.ts';
import type { Profile } from '../profiles.ts';
import type { Log } from './log.ts';
import { Signal } from './signal.ts';
import type { Surface } from './surface.ts';
import * as messages from './system-messages.ts';
import { Workload } from './workload.ts';

/** The part of an app's host that is the same for every process. */
type SharedHost = Pick<AppHost, 'size' | 'language' | 'random' | 'hasBug' | 'takeBug'>;

interface Surroundings {
  host: SharedHost;
  filesOf: (app: App) => AppFiles | undefined;
  log: Log;
  profile: Profile;
  report: Report;
}

export interface Process extends messages.Subject {
  app: App;
  surface: Surface;
  workload: Workload;
  frozen: boolean;
  crash(trace: string[]): void;
}

/** Why the system is showing a dialog about an app. */
export interface Trouble {
  kind: 'crash' | 'anr';
  app: App;
}

export type LaunchState = 'cold' | 'hot' | 'already-in-front';

const FIRST_PID = 6204;
const PID_STEP = 157;

/** Starts and ends apps, and knows which is in front. */
export class Processes {
  readonly changed = new Signal();
  readonly #surroundings: Surroundings;
  readonly #running = new Map<string, Process>();
  #front: Process | undefined;
  #trouble: Trouble | undefined;
  #nextPid = FIRST_PID;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** Undefined while the launcher is in front. */
  get front(): Process | undefined {
    return this.#front;
  }

  get trouble(): Trouble | undefined {
    return this.#trouble;
  }

  get all(): Process[] {
    return [...this.#running.values()];
  }

  find(packageName: string): Process | undefined {
    return this.#running.get(packageName);
  }

  launch(app: App): LaunchState {
    if (this.#trouble?.app === app) this.dismissTrouble();
    const running = this.find(app.packageName);
    if (running && running === this.#front) return 'already-in-front';
    if (running) running.workload.shownAt = performance.now();
    this.#front = running ?? this.#spawn(app);
    this.changed.emit();
    return running ? 'hot' : 'cold';
  }

  goHome(): void {
    this.#front = undefined;
    this.changed.emit();
  }

  stop(packageName: string, reason: string): void {
    const process = this.find(packageName);
    if (process) {
      this.#surroundings.log.write(messages.killed(process, reason));
      this.remove(process);
    }
    if (this.#trouble?.app.packageName === packageName) this.dismissTrouble();
  }

  /** Ends a process without a word in the log. */
  remove(process: Process): void {
    this.#running.delete(process.packageName);
    if (this.#front === process) this.#front = undefined;
    this.changed.emit();
  }

  /** Closes the dialog. It comes back for an app that is still frozen. */
  dismissTrouble(): void {
    const process = this.#trouble && this.find(this.#trouble.app.packageName);
    if (process?.frozen) this.#awaitAnr(process);
    this.#setTrouble(undefined);
  }

  #spawn(app: App): Process {
    const { host, filesOf, log, report } = this.#surroundings;
    const { packageName } = app;
    const pid = this.#nextPid;
    this.#nextPid += PID_STEP;
    const subject = { pid, packageName, component: `${packageName}/${app.activity}` };
    log.write(messages.started(subject));

    // An app may call these from its `start`, and again after it has died.
    const whileAlive = (act: (process: Process) => void): void => {
      const attempt = (): boolean => {
        const process = this.find(packageName);
        if (process?.pid === pid) act(process);
        return process !== undefined;
      };
      if (!attempt()) queueMicrotask(attempt);
    };
    const workload = new Workload(performance.now());
    const appHost: AppHost = {
      ...host,
      files: filesOf(app),
      log: (level, tag, message) => {
        log.write([{ buffer: 'main', pid, level, tag, text: message }]);
        report({ event: 'app', package: packageName, level, tag, message });
      },
      crash: (trace) => whileAlive((process) => this.#crash(process, trace)),
      crashNatively: () => whileAlive((process) => this.#crashNatively(process)),
      vanish: () => whileAlive((process) => this.#vanish(process)),
      freeze: () => whileAlive((process) => this.#freeze(process)),
      stutter: (ms) => workload.stutter(performance.now(), ms),
      leak: (rate) => (workload.leakMbPerSecond = rate),
      finish: () => whileAlive((process) => this.remove(process)),
    };
    const surface = app.start(appHost, performance.now());
    const crash = (trace: string[]): void => appHost.crash(trace);
    const process = { ...subject, app, surface, workload, frozen: false, crash };
    this.#running.set(packageName, process);
    return process;
  }

  #crash(process: Process, trace: string[]): void {
    this.#surroundings.log.write(messages.javaCrash(process, trace));
    this.remove(process);
    this.#setTrouble({ kind: 'crash', app: process.app });
  }

  #crashNatively(process: Process): void {
    this.#surroundings.log.write(messages.nativeCrash(process));
    this.remove(process);
  }

  #vanish(process: Process): void {
    this.#surroundings.log.write([messages.died(process)]);
    this.remove(process);
  }

  #freeze(process: Process): void {
    if (process.frozen) return;
    process.frozen = true;
    process.workload.frozenAt = performance.now();
    const { log, profile } = this.#surroundings;
    // Once declared, an ANR is logged even if the process is killed in the meantime.
    this.#awaitAnr(process, () => {
      setTimeout(() => log.write(messages.notResponding(process)), profile.anrLogMs);
    });
  }

  #awaitAnr(process: Process, onDeclared?: () => void): void {
    setTimeout(() => {
      if (this.find(process.packageName) !== process) return;
      this.#setTrouble({ kind: 'anr', app: process.app });
      onDeclared?.();
    }, this.#surroundings.profile.anrDialogMs);
  }

  #setTrouble(trouble: Trouble | undefined): void {
    this.#trouble = trouble;
    this.changed.emit();
  }
}
