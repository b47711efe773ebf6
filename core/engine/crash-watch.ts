import type { Incident } from '../device/logcat/incidents.ts';
import type { Frame } from '../vision/frame.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { Eyes } from './eyes.ts';
import { concerns, findingOf, isIgnored, MOST_FOREIGN_INCIDENTS } from './incident-finding.ts';
import type { ProcessWatch } from './process-watch.ts';
import type { RunContext, Skip } from './run-context.ts';

/** Turns crashes, ANRs, exceptions and silent deaths into findings, and knows whose they are. */
export class CrashWatch {
  /** Whether the app has crashed, frozen or died since the last node was entered. */
  sawCrash = false;
  readonly #waiting: Incident[] = [];
  #foreignCount = 0;

  constructor(
    private readonly context: RunContext,
    private readonly eyes: Eyes,
    private readonly app: AppUnderTest,
    private readonly processes: ProcessWatch,
  ) {
    const take = (incident: Incident): void => {
      if (isIgnored(incident, context.config.findings.ignore_exceptions)) return;
      this.#waiting.push(incident);
      eyes.nudge();
    };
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
    return isDown;
  }

  /** An exception names no package, only its pid. */
  async #recordException(incident: Incident, frame: Frame | undefined): Promise<void> {
    const process = await this.processes.appWithPid(incident.pid);
    const isOurs = process !== null || this.app.current === null;
    this.#report({ ...incident, process }, isOurs, frame);
  }

  #report(incident: Incident, isOurs: boolean, frame: Frame | undefined): void {
    if (!isOurs && ++this.#foreignCount > MOST_FOREIGN_INCIDENTS) return;
    this.context.journal.finding(findingOf(incident, isOurs), frame);
  }
}
