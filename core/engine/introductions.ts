import type { Ending } from '../model/run-result.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { RunContext } from './run-context.ts';

/** How long the end of a run waits for answers that are still out. */
const PATIENCE_MS = { usual: 2000, stopped: 300 };

/** Tells the journal which device and which build a run is about, without holding it up. */
export class Introductions {
  /** Not the run's own signal, because a short run ends before the answers come. */
  readonly #asking = new AbortController();
  #device: Promise<void> | undefined;
  /** A chain, so that the app followed last is told last. */
  #apps = Promise.resolve();
  #stopFollowing: (() => void) | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly app: AppUnderTest,
  ) {}

  start(): void {
    this.#device = this.#describeDevice();
    const identify = (app: string): void => {
      this.#apps = this.#apps.then(() => this.#identify(app));
    };
    if (this.app.current !== null) identify(this.app.current);
    this.#stopFollowing = this.app.changes.add(identify);
  }

  /** What has not been answered in time is told with nulls. Nothing is emitted afterwards. */
  async finish({ status }: Ending): Promise<void> {
    const { clock } = this.context;
    this.#stopFollowing?.();
    const patienceMs = status === 'stopped' ? PATIENCE_MS.stopped : PATIENCE_MS.usual;
    const cancel = clock.at(clock.now() + patienceMs, () => this.#asking.abort());
    await Promise.all([this.#device, this.#apps]);
    cancel();
  }

  async #describeDevice(): Promise<void> {
    const { phone, journal } = this.context;
    const facts = await phone.facts.device(this.#asking.signal);
    journal.emit({ event: 'device_described', facts });
  }

  async #identify(name: string): Promise<void> {
    const { phone, journal } = this.context;
    const app = await phone.facts.app(name, this.#asking.signal);
    journal.emit({ event: 'app_identified', app });
  }
}
