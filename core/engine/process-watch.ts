import { Listeners } from '../base/listeners.ts';
import { sleep } from '../base/waiting.ts';
import type { Incident } from '../device/logcat/incidents.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { RunContext } from './run-context.ts';

interface Running {
  app: string;
  pid: number;
  /** The link's downtime when it was last seen. */
  downtimeMs: number;
  mayEndUntil: number;
}

const POLL_MS = 1000;
const EXPECTED_FOR_MS = 10_000;
/** How Android words the routine end of an app that was in the background. */
const WAS_CACHED = /has died: (?:cch|prev)/;

/** Notices when the app's process ends with no crash in the log, as in a low-memory kill. */
export class ProcessWatch {
  readonly deaths = new Listeners<Incident>();
  readonly #appsByPid = new Map<number | null, string>();
  #running: Running | undefined;
  #lastCheck: Promise<void> = Promise.resolve();

  constructor(
    private readonly context: RunContext,
    private readonly app: AppUnderTest,
  ) {}

  get hasSeenApp(): boolean {
    return this.#appsByPid.size > 0;
  }

  /** Polls until the run ends. */
  async follow(): Promise<void> {
    const { clock, phone, signal } = this.context;
    while (phone.log && !signal.aborted) {
      await this.check();
      await sleep(clock, POLL_MS, signal).catch(() => {});
    }
  }

  /** Looks now. A phone that does not answer tells nothing, so this never throws. */
  check(signal = this.context.signal): Promise<void> {
    this.#lastCheck = this.#lastCheck.then(() => this.#look(signal)).catch(() => {});
    return this.#lastCheck;
  }

  /** Does something that may close the app on purpose, at once or soon after. */
  async excusing<Result>(action: () => Promise<Result>): Promise<Result> {
    await this.check();
    const running = this.#running;
    if (running) running.mayEndUntil = Infinity;
    try {
      return await action();
    } finally {
      if (running) running.mayEndUntil = this.context.clock.now() + EXPECTED_FOR_MS;
    }
  }

  /** The app under test, if this is or was its pid. */
  async appWithPid(pid: number | null): Promise<string | null> {
    if (!this.#appsByPid.has(pid)) await this.check();
    return this.#appsByPid.get(pid) ?? null;
  }

  async #look(signal: AbortSignal): Promise<void> {
    const { phone, clock } = this.context;
    const app = this.app.current;
    if (app === null || !phone.log) return;
    const pids = await phone.apps.pidsOf(app, signal);
    for (const pid of pids) this.#appsByPid.set(pid, app);

    const before = this.#running;
    const { downtimeMs } = phone.link;
    if (before && pids.includes(before.pid)) {
      before.downtimeMs = downtimeMs;
      return;
    }
    // While the link was down, the phone may as well have restarted.
    const isSuspect =
      before?.app === app && before.downtimeMs === downtimeMs && clock.now() > before.mayEndUntil;
    if (isSuspect) this.#inquire(before, await phone.log.accountOf(before.pid, signal));
    const [pid] = pids;
    this.#running =
      pid === undefined ? undefined : { app, pid, downtimeMs, mayEndUntil: -Infinity };
  }

  #inquire({ app, pid }: Running, account: 'reported' | string[]): void {
    const death = account === 'reported' ? undefined : silentDeath(app, pid, account);
    if (death) this.deaths.emit(death);
  }
}

/** @param account The system's lines on the process. Undefined where they tell a routine end. */
export function silentDeath(app: string, pid: number, account: string[]): Incident | undefined {
  if (account.some((line) => WAS_CACHED.test(line))) return undefined;
  return {
    type: 'process_died',
    pid,
    process: app,
    processMayBeCut: false,
    headline: `The process of ${app} ended without logging a crash`,
    cause: account[0]?.replace(/^.*?: /, '') ?? null,
    frames: [],
    excerpt: account,
  };
}
