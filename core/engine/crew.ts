import type { Task } from '../model/task/task.ts';
import type { Variables } from './actions/variables.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { CrashWatch } from './crash-watch.ts';
import type { Debugger } from './debugger.ts';
import type { Disturbances } from './disturbances.ts';
import type { Eyes } from './eyes.ts';
import type { Hands } from './hands.ts';
import type { ProcessWatch } from './process-watch.ts';
import type { RunContext } from './run-context.ts';
import type { Sweeper } from './sweep/sweeper.ts';
import type { Trail } from './trail.ts';
import type { Watchdogs } from './watchdogs.ts';

/** A run's context, with the parts that keep state for as long as it lasts. */
export interface Crew extends RunContext {
  app: AppUnderTest;
  disturbances: Disturbances;
  eyes: Eyes;
  hands: Hands;
  processes: ProcessWatch;
  crashes: CrashWatch;
  watchdogs: Watchdogs;
  variables: Variables;
  trail: Trail;
  sweeper: Sweeper;
  debug: Debugger;
  /** Goes on with an edited task. */
  adopt(task: Task): void;
}
