import { AppUnderTest } from './app-under-test.ts';
import { CrashWatch } from './crash-watch.ts';
import { Eyes } from './eyes.ts';
import { Hands } from './hands.ts';
import { ProcessWatch } from './process-watch.ts';
import type { RunContext } from './run-context.ts';
import { Watchdogs } from './watchdogs.ts';

/** A run's context, with the parts that keep state for as long as it lasts. */
export interface Crew extends RunContext {
  app: AppUnderTest;
  eyes: Eyes;
  hands: Hands;
  processes: ProcessWatch;
  crashes: CrashWatch;
  watchdogs: Watchdogs;
}

export function gatherCrew(context: RunContext): Crew {
  const eyes = new Eyes(context);
  const app = new AppUnderTest(context);
  const processes = new ProcessWatch(context, app);
  const crashes = new CrashWatch(context, eyes, app, processes);
  const hands = new Hands(context, eyes, app, processes);
  return { ...context, app, eyes, hands, processes, crashes, watchdogs: new Watchdogs(context) };
}
