import { PlayproofError } from '../base/errors.ts';
import type { Size } from '../model/geometry.ts';
import type { DataWay } from '../model/policy.ts';
import type { AdbServer } from './adb/adb-server.ts';
import { DataFolder } from './app-data/data-folder.ts';
import { Apps } from './apps.ts';
import { Facts } from './facts.ts';
import { Input } from './input/input.ts';
import { Keyboard } from './keyboard.ts';
import { Link } from './link.ts';
import { IncidentWatch } from './logcat/incident-watch.ts';
import type { LogEntry } from './logcat/log-line.ts';
import { readLog } from './logcat/log-query.ts';
import { LogStream } from './logcat/log-stream.ts';
import { Packages } from './packages/packages.ts';
import { Stream, type StreamSettings } from './scrcpy/stream.ts';
import { Screen } from './screen/screen.ts';
import { Shell } from './shell/shell.ts';
import { SystemSettings } from './system-settings.ts';
import { Glass } from './touch/glass.ts';
import { UiDumper } from './ui-dump.ts';
import { VitalsSampler } from './vitals/sampler.ts';
import { ScreenRecorder } from './video/screen-recorder.ts';
import type { VideoRing } from './video/video-ring.ts';

export interface DeviceSettings {
  /** How long a device that has dropped off is waited for. */
  reconnectMs: number;
  /** Null for screencap and the input command alone. */
  stream: StreamSettings | null;
}

/** One phone, from the moment it is opened until it is closed or lost. */
export class Device {
  /** Its serial and its adb server, since two servers can each have a phone of one serial. */
  readonly address: string;
  readonly link: Link;
  readonly screen: Screen;
  readonly stream: Stream;
  readonly input: Input;
  readonly glass: Glass;
  readonly keyboard: Keyboard;
  readonly apps: Apps;
  readonly packages: Packages;
  readonly settings: SystemSettings;
  readonly ui: UiDumper;
  readonly facts: Facts;
  readonly #shell: Shell;

  constructor(
    adb: AdbServer,
    readonly serial: string,
    settings: DeviceSettings,
  ) {
    const link = new Link(adb, serial, settings.reconnectMs);
    const shell = new Shell(adb, link);
    this.address = `${adb.address} ${serial}`;
    this.link = link;
    this.#shell = shell;
    this.screen = new Screen(shell);
    this.stream = new Stream({ adb, shell, link }, this.screen, settings.stream);
    this.input = new Input({ adb, shell, link }, this.stream);
    this.glass = new Glass(link, shell);
    this.keyboard = new Keyboard(shell);
    this.apps = new Apps(shell);
    this.packages = new Packages(shell);
    this.settings = new SystemSettings(shell);
    this.ui = new UiDumper(shell);
    this.facts = new Facts(shell, this.screen);
  }

  /** The display as it is turned now. Free while the stream runs. */
  async displaySize(signal: AbortSignal): Promise<Size> {
    const video = (await this.stream.session(signal))?.videoSize;
    return video ? this.stream.displayOf(video) : this.screen.currentSize(signal);
  }

  openLog(): LogStream {
    return new LogStream(this.link, this.#shell);
  }

  readLog(seconds: number, signal: AbortSignal): Promise<LogEntry[]> {
    return readLog(this.#shell, seconds, signal);
  }

  async openData(app: string, ways: DataWay[], signal: AbortSignal): Promise<DataFolder> {
    await this.packages.assertUserApp(app, signal);
    return DataFolder.open(this.#shell, app, ways, signal);
  }

  watchIncidents(): IncidentWatch {
    return new IncidentWatch(this.openLog(), this.screen);
  }

  sampleVitals(): VitalsSampler {
    return new VitalsSampler(this.#shell);
  }

  screenRecorder(ring: VideoRing): ScreenRecorder {
    return new ScreenRecorder({ shell: this.#shell, link: this.link }, ring);
  }

  /** Hangs up on everything that was started on the device. */
  close(): void {
    this.link.end(new PlayproofError('device-lost', `${this.serial} has been closed.`));
  }
}
