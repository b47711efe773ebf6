import { isSystemApp } from '../device/apps.ts';
import { type Incident, mayBelongTo } from '../device/logcat/incidents.ts';
import type { Severity } from '../model/finding.ts';
import { launchesApp } from '../model/task/action.ts';
import type { Frame } from '../vision/frame.ts';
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
  /** The packages under test. Empty while they are not known. */
  #apps: Promise<string[]>;

  constructor(
    private readonly context: RunContext,
    private readonly eyes: Eyes,
  ) {
    this.#apps = Promise.resolve(declaredApps(context));
    context.phone.log?.incidents.add((incident) => {
      this.#waiting.push(incident);
      eyes.nudge();
    });
  }

  get hasNews(): boolean {
    return this.#waiting.length > 0;
  }

  /** Where the task does not name its app, it is the one in front when the run first acts. */
  beforeInput(): void {
    const { phone, signal } = this.context;
    if (!phone.log) return;
    this.#apps = this.#apps.then(async (known) => {
      if (known.length > 0) return known;
      const app = await phone.apps.foreground(signal).catch(() => null);
      return app === null || isSystemApp(app) ? [] : [app];
    });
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
    const apps = await this.#apps;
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

function declaredApps({ task, config }: RunContext): string[] {
  if (task.package) return [task.package];
  if (config.scene.game_packages.length > 0) return config.scene.game_packages;
  const launched = [...task.nodes.values()].map(({ action }) =>
    launchesApp(action) ? action.params.package : undefined,
  );
  return launched.filter((app) => typeof app === 'string');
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
