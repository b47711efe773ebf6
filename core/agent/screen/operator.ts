import type { Listeners } from '../../base/listeners.ts';
import type { Incident } from '../../device/logcat/incidents.ts';
import type { LogEntry } from '../../device/logcat/log-line.ts';
import type {
  Control,
  Crash,
  DescribedScreen,
  ScreenEffect,
} from '../../model/described-screen.ts';
import type { Step } from '../../model/screen-step.ts';
import type { Frame } from '../../vision/frame.ts';
import type { Deed } from '../deeds.ts';
import type { Dump } from '../scene.ts';

/** A screen, and the picture that it was read from. */
export interface Observation {
  screen: DescribedScreen;
  frame: Frame;
  /** Where the controls came from the app's hierarchy. */
  dump?: Dump;
}

/** A crash, ANR or exception of the app, as the log had it and as an agent is told. */
export interface HeardCrash {
  incident: Incident;
  crash: Crash;
}

export interface Performed {
  step: Step;
  effect: ScreenEffect;
  before: Observation;
  after: Observation;
  /** What the step's target was, on the screen before. Absent without one, and for a cell. */
  control?: Control;
  /** Those that nobody has been told of yet, which may be from just before this step. */
  crashes: HeardCrash[];
  /** The last input sent. Absent for `wait`. Typing into a target sends a tap first. */
  deed?: Deed;
}

/** Sees a device's screen as controls, and acts on them. */
export interface Operator {
  observe(signal: AbortSignal): Promise<Observation>;
  /**
   * Finds the target on the screen as it is now, acts once, and waits for the screen to settle.
   * A target that is missing, disabled, ambiguous or stale throws 'action-failed', with nothing sent.
   * The caller holds the device.
   */
  perform(step: Step, signal: AbortSignal): Promise<Performed>;
  /** The last step that sent input, unless something else has been done to the device since. */
  readonly last: Performed | undefined;
  readonly crashes: CrashNews;
}

/** What the log says of the apps that have been in front. */
export interface CrashNews {
  /** Starts to follow the log, unless it does already. `perform` calls it. */
  start(signal: AbortSignal): Promise<void>;
  /** Each crash is handed out once, here or by `perform`. */
  take(signal: AbortSignal): Promise<HeardCrash[]>;
  /** Whether each is filed as a finding. Switch it off to file them yourself, and on again after. */
  filesFindings: boolean;
  /** Every line of the log, as a flight recorder wants them. */
  readonly entries: Listeners<LogEntry>;
}
