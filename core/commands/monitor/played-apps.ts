import { type Apps, isSystemApp } from '../../device/apps.ts';
import type { Incident } from '../../device/logcat/incidents.ts';
import { concerns } from '../../engine/incident-finding.ts';

/** Whose incidents a sentinel blames: the configured games, or else the apps that have been in front. */
export class PlayedApps {
  readonly #known: Set<string>;

  constructor(
    private readonly apps: Pick<Apps, 'foreground' | 'pidsOf'>,
    private readonly configured: string[],
  ) {
    this.#known = new Set(configured);
  }

  async glance(signal: AbortSignal): Promise<void> {
    if (this.configured.length > 0) return;
    const app = await this.apps.foreground(signal).catch(() => null);
    if (app !== null && !isSystemApp(app)) this.add(app);
  }

  add(app: string): void {
    this.#known.add(app);
  }

  /** The incident, with its process named where that can be done, and whether it is a game's. */
  async attribute(heard: Incident, signal: AbortSignal): Promise<[Incident, isOurs: boolean]> {
    if (heard.type !== 'engine_exception') return [heard, concerns(heard, [...this.#known])];
    // An exception names no package, only its pid.
    for (const process of this.#known) {
      const pids = await this.apps.pidsOf(process, signal).catch(() => []);
      if (pids.some((pid) => pid === heard.pid)) return [{ ...heard, process }, true];
    }
    return [heard, false];
  }
}
