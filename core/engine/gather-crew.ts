import { runCustomAction } from './actions/custom-action.ts';
import { Variables } from './actions/variables.ts';
import { AppUnderTest } from './app-under-test.ts';
import { CrashWatch } from './crash-watch.ts';
import type { Crew } from './crew.ts';
import type { Debugger } from './debugger.ts';
import { Disturbances } from './disturbances.ts';
import { Eyes } from './eyes.ts';
import { Hands } from './hands.ts';
import { ProcessWatch } from './process-watch.ts';
import type { RunContext } from './run-context.ts';
import { Sweeper } from './sweep/sweeper.ts';
import { Trail } from './trail.ts';
import { Watchdogs } from './watchdogs.ts';

export function gatherCrew(context: RunContext, debug: Debugger): Crew {
  const disturbances = new Disturbances(context);
  const eyes = new Eyes(context, disturbances);
  const app = new AppUnderTest(context);
  const processes = new ProcessWatch(context, app);
  const crashes = new CrashWatch(context, eyes, app, processes);
  const hands = new Hands(context, eyes, app, disturbances, (action, hit) =>
    runCustomAction(crew, action, hit),
  );
  const watchdogs = new Watchdogs(context, disturbances);
  const trail = new Trail(context.task);
  const crew: Crew = {
    ...context,
    app,
    disturbances,
    eyes,
    hands,
    processes,
    crashes,
    watchdogs,
    trail,
    debug,
    variables: new Variables(),
    sweeper: new Sweeper(context),
    adopt(task) {
      watchdogs.exchange(context.task.watchdogs, task.watchdogs);
      trail.adopt(task);
      context.journal.keepSecret(task.secrets);
      context.task = task;
      crew.task = task;
      debug.changes.emit();
    },
  };
  return crew;
}
