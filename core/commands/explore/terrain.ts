import { Deeds } from '../../agent/deeds.ts';
import type { Terrain } from '../../agent/explore/rover.ts';
import type { Operator } from '../../agent/screen/operator.ts';
import { systemClock } from '../../base/clock.ts';
import type { Seat } from '../tools/seat.ts';

/** One app on a seat's device, which the caller holds. */
export function terrainOf(
  seat: Seat,
  operator: Operator,
  app: string,
  signal: AbortSignal,
): Terrain {
  const { apps, screen } = seat.open.device;
  return {
    app,
    operator,
    clock: systemClock,
    signal,
    foreground: () => apps.foreground(signal),
    async launch(isCold) {
      await screen.wake(signal);
      if (isCold) {
        await apps.stop(app, signal);
        // Not every phone logs why that process ended, and it would then pass for a death.
        await operator.crashes.take(signal);
      }
      const before = await seat.open.frames.current(signal);
      await apps.launch(app, signal);
      const what = { kind: 'launch', package: app, isCold } as const;
      seat.part(Deeds).add({ tool: 'launch_app', what, before, at: systemClock.now() });
    },
  };
}
