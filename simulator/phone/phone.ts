import type { Duplex } from 'node:stream';
import type { App, AppFiles, Bug, Size } from '../apps/app.ts';
import { MUSIC } from '../apps/music/music.ts';
import { NOTES } from '../apps/notes/notes.ts';
import type { Report, ShellRecord } from '../events.ts';
import type { Fault, Options } from '../options.ts';
import type { Profile } from '../profiles.ts';
import { Compositor } from './compositor.ts';
import { DataFiles } from './data-files.ts';
import { Display, type Rotation } from './display.ts';
import { switchFault } from './fault-switches.ts';
import { openInputLog } from './input-log.ts';
import { Input } from './input.ts';
import { Link } from './link.ts';
import { makeLogNoisy } from './log-noise.ts';
import { Log } from './log.ts';
import { Packages } from './packages.ts';
import { Power } from './power.ts';
import { Processes } from './processes.ts';
import { seededRandom } from './random.ts';
import { Signal } from './signal.ts';
import { Storage } from './storage.ts';
import { Windows, type Window } from './windows.ts';

/** What befalls a video stream: it stops for good, or its next packet is scrambled, or loses its end. */
export type VideoMishap = 'stall' | 'garble' | 'cut';

interface Build {
  options: Options;
  /** The app under test. */
  app: App;
  size: Size;
  report: Report;
}

/** The parts of the phone, wired together. It knows nothing of adb. */
export class Phone {
  readonly options: Options;
  readonly profile: Profile;
  readonly report: Report;
  /** Those whose code the simulator has, whether or not they are still installed. */
  readonly ownApps: readonly App[];
  readonly faults = new Set<Fault>();
  readonly link = new Link();
  readonly power = new Power();
  readonly storage = new Storage();
  readonly data = new DataFiles(() => this.now());
  readonly packages = new Packages(this.data);
  /** What `settings put` has changed, by table and key. */
  readonly settings = new Map<string, string>();
  readonly log = new Log(() => this.now());
  readonly display: Display;
  readonly processes: Processes;
  readonly windows: Windows;
  readonly compositor: Compositor;
  readonly input: Input;
  readonly shellActs = new Signal<ShellRecord>();
  readonly videoMishaps = new Signal<VideoMishap>();
  /** The one that `ime set` last chose. */
  inputMethod: string | undefined;
  /** Who listens on each abstract socket. */
  readonly sockets = new Map<string, (stream: Duplex) => void>();
  /** The virtual displays that mirror the screen. */
  readonly mirrors = new Set<{ readonly size: Size }>();

  constructor({ options, app, size, report }: Build) {
    const { profile } = options;
    this.options = options;
    this.profile = profile;
    this.report = report;
    this.ownApps = [app, NOTES, MUSIC];
    for (const each of this.ownApps) this.packages.install(each);
    this.display = new Display(size);

    const untakenBugs = new Set(options.bugs);
    const host = {
      size: () => this.display.size,
      language: options.language,
      random: seededRandom(options.seed),
      hasBug: (bug: Bug) => options.bugs.includes(bug),
      takeBug: (bug: Bug) => untakenBugs.delete(bug),
    };
    const filesOf = (each: App): AppFiles | undefined => this.#filesOf(each);
    this.processes = new Processes({ host, filesOf, log: this.log, profile, report });
    this.windows = new Windows(host, () => this.packages.apps, this.power, this.processes);
    this.compositor = new Compositor(
      this.display,
      this.windows,
      profile.framesPerSecond,
      (window) => this.isSecure(window),
    );
    this.input = new Input(this);
    this.#boot(app);
  }

  /** Milliseconds since the epoch, on the device's own clock. */
  now(): number {
    return Date.now() + Math.round(this.profile.clockOffsetMs);
  }

  setFault(fault: Fault, on: boolean): void {
    if (on) this.faults.add(fault);
    else this.faults.delete(fault);
    switchFault(this, fault, on);
  }

  isSecure(window: Window): boolean {
    return window.kind === 'app' && this.faults.has('secure-window');
  }

  /** Returns false for a turn that a replay's frames would not fit. */
  rotate(rotation: Rotation): boolean {
    if (this.options.replay !== undefined && rotation % 2 === 1) return false;
    this.display.rotate(rotation);
    return true;
  }

  #filesOf({ packageName }: App): AppFiles | undefined {
    const installed = this.packages.find(packageName);
    if (!installed || !this.options.keepsSaves) return undefined;
    return this.data.ofApp(packageName, installed.uid);
  }

  #boot(app: App): void {
    const { options } = this;
    if (options.log !== undefined) {
      const write = openInputLog(options.log);
      this.input.received.listen(write);
      if (options.logsShell) this.shellActs.listen((act) => write({ t: Date.now(), ...act }));
    }
    this.input.received.listen((record) => this.report({ event: 'input', ...record }));
    const { power, processes, packages, display } = this;
    for (const change of [power.changed, processes.changed, packages.changed, display.rotated]) {
      change.listen(() => this.compositor.invalidate());
    }
    if (this.profile.noisyLog) makeLogNoisy(this.log, app, this.now(), seededRandom(options.seed));
    if (options.start === 'game') this.processes.launch(app);
    for (const fault of options.faults) this.setFault(fault, true);
    this.compositor.runFrame();
  }
}
