import type { Incident } from '../device/logcat/incidents.ts';
import type { LogEntry } from '../device/logcat/log-line.ts';
import type { Frame } from '../vision/frame.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { Eyes } from './eyes.ts';
import { concerns, findingOf, isIgnored, MOST_FOREIGN_INCIDENTS } from './incident-finding.ts';
import type { Moment } from './journal.ts';
import type { ProcessWatch } from './process-watch.ts';
import type { RunContext, Skip } from './run-context.ts';

/** Enough for a flood of errors in the seconds that an incident can take to be put together. */
const REMEMBERED_LINES = 5000;

type HeardIncident = Incident & { moment: Moment };

/** Turns crashes, ANRs, exceptions and silent deaths into findings, and knows whose they are. */
export class CrashWatch {
  /** Whether the app has crashed, frozen or died since it was last recognised or launched. */
  sawCrash = false;
  /** Whether it has at any time in the run. */
  hasBlamedApp = false;
  readonly #waiting: HeardIncident[] = [];
  /** When each of the log's last errors was heard. The run moves on while the rest arrives. */
  readonly #heard = new Map<string, Moment>();
  #foreignCount = 0;

  constructor(
    private readonly context: RunContext,
    private readonly eyes: Eyes,
    private readonly app: AppUnderTest,
    private readonly processes: ProcessWatch,
  ) {
    const take = (incident: Incident): void => {
      if (isIgnored(incident, context.config.findings.ignore_exceptions)) return;
      const moment = this.#heard.get(incident.excerpt[0] ?? '') ?? context.journal.moment();
      this.#waiting.push({ ...incident, moment });
      eyes.nudge();
    };
    context.phone.log?.entries.add((entry) => this.#hear(entry));
    context.phone.log?.incidents.add(take);
    processes.deaths.add(take);
  }

  get hasNews(): boolean {
    return this.#waiting.length > 0;
  }

  /** Records what has happened since the last call, and asks for the task's `on_finding`. */
  async check(): Promise<Skip | undefined> {
    if (!this.hasNews) return undefined;
    const isDown = await this.record(await this.eyes.frame());
    const target = this.context.task.on_finding;
    return isDown && target !== undefined ? { kind: 'skip', target } : undefined;
  }

  /** Returns whether any of the incidents has stopped the app. It outlives an exception. */
  async record(frame: Frame | undefined): Promise<boolean> {
    const apps = await this.app.packages;
    let isDown = false;
    for (const incident of this.#waiting.splice(0)) {
      if (incident.type === 'engine_exception') {
        await this.#recordException(incident, frame);
        continue;
      }
      const isOurs = concerns(incident, apps);
      this.#report(incident, isOurs, frame);
      isDown ||= isOurs;
    }
    this.sawCrash ||= isDown;
    this.hasBlamedApp ||= isDown;
    return isDown;
  }

  #hear({ level, line }: LogEntry): void {
    if (!'EFA'.includes(level) || this.#heard.has(line)) return;
    this.#heard.set(line, this.context.journal.moment());
    const [oldest = ''] = this.#heard.keys();
    if (this.#heard.size > REMEMBERED_LINES) this.#heard.delete(oldest);
  }

  /** An exception names no package, only its pid. */
  async #recordException(incident: HeardIncident, frame: Frame | undefined): Promise<void> {
    const process = await this.processes.appWithPid(incident.pid);
    const isOurs = process !== null || this.app.current === null;
    this.#report({ ...incident, process }, isOurs, frame);
  }

  #report(incident: HeardIncident, isOurs: boolean, frame: Frame | undefined): void {
    if (!isOurs && ++this.#foreignCount > MOST_FOREIGN_INCIDENTS) return;
    this.context.journal.finding(
      { ...findingOf(incident, isOurs), moment: incident.moment },
      frame,
    );
  }
}
