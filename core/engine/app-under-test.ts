import { Listeners } from '../base/listeners.ts';
import { isSystemApp } from '../device/apps.ts';
import { launchesApp } from '../model/task/action.ts';
import type { RunContext } from './run-context.ts';

/** Knows, or finds out, which app a run is about. */
export class AppUnderTest {
  /** Fires when `current` changes. */
  readonly changes = new Listeners<string>();
  /** The one app whose process and vitals are followed. Null while that is not known. */
  current: string | null;
  /** Every package whose crashes count. Empty while they are not known. */
  packages: Promise<string[]>;

  constructor(private readonly context: RunContext) {
    const declared = [...new Set(declaredApps(context))];
    this.packages = Promise.resolve(declared);
    this.current = declared.length === 1 ? (declared[0] ?? null) : null;
  }

  /** Where the task leaves it open, the app is the one in front when the run first acts. */
  beforeInput(): void {
    const { phone, signal } = this.context;
    this.packages = this.packages.then(async (known) => {
      if (this.current !== null) return known;
      const app = await phone.apps.foreground(signal).catch(() => null);
      if (app === null || (known.length > 0 ? !known.includes(app) : isSystemApp(app)))
        return known;
      this.#follow(app);
      return known.length > 0 ? known : [app];
    });
  }

  /** Of several packages, the one launched last is followed. */
  async noteLaunch(app: string): Promise<void> {
    if ((await this.packages).includes(app)) this.#follow(app);
  }

  #follow(app: string): void {
    if (app === this.current) return;
    this.current = app;
    this.changes.emit(app);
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
