import { type Incident, mayBelongTo } from '../device/logcat/incidents.ts';
import type { Severity } from '../model/finding.ts';
import type { Frame } from '../vision/frame.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { Eyes } from './eyes.ts';
import type { RunContext, Skip } from './run-context.ts';

const SEVERITY: Record<Incident['type'], Severity> = {
  crash: 'critical',
  native_crash: 'critical',
  anr: 'error',
};

/** Turns crashes and ANRs into findings, and knows whose they are. */
export class CrashWatch {
  /** Whether the app has crashed or frozen since the last node was entered. */
  sawCrash = false;
  readonly #waiting: Incident[] = [];

  constructor(
    private readonly context: RunContext,
    private readonly eyes: Eyes,
    private readonly app: AppUnderTest,
  ) {
    context.phone.log?.incidents.add((incident) => {
      this.#waiting.push(incident);
      eyes.nudge();
    });
  }

  get hasNews(): boolean {
    return this.#waiting.length > 0;
  }

  /** Records what has happened since the last call, and asks for the task's `on_finding`. */
  async check(): Promise<Skip | undefined> {
    if (!this.hasNews) return undefined;
    const isOurs = await this.record(await this.eyes.frame());
    const target = this.context.task.on_finding;
    return isOurs && target !== undefined ? { kind: 'skip', target } : undefined;
  }

  /** Returns whether any of the incidents was the app's own. */
  async record(frame: Frame | undefined): Promise<boolean> {
    const apps = await this.app.packages;
    let anyOurs = false;
    for (const incident of this.#waiting.splice(0)) {
      const { type, process, pid, cause, excerpt } = incident;
      const isOurs =
        apps.length > 0 ? apps.some((app) => mayBelongTo(incident, app)) : mayBeAnApp(incident);
      const severity = isOurs ? SEVERITY[type] : 'info';
      const extra = { excerpt, process, pid, cause };
      this.context.journal.finding(
        { type, severity, message: describe(incident, isOurs), extra },
        frame,
      );
      anyOurs ||= isOurs;
    }
    this.sawCrash ||= anyOurs;
    return anyOurs;
  }
}

/** System daemons go by a path or a bare word, and shell tools by no name. */
function mayBeAnApp(incident: Incident): boolean {
  const { process } = incident;
  return process === null ? mayBelongTo(incident, '') : /^[^/]*\.[^/]*$/.test(process);
}

function describe({ headline, cause, process }: Incident, isOurs: boolean): string {
  const text = cause ? `${headline} - ${cause}` : headline;
  return isOurs ? text : `In another process (${process ?? 'a shell tool'}): ${text}`;
}
