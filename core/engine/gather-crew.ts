import { runCustomAction } from './actions/custom-action.ts';
import { Variables } from './actions/variables.ts';
import { AppUnderTest } from './app-under-test.ts';
import { CrashWatch } from './crash-watch.ts';
import type { Crew } from './crew.ts';
import { Eyes } from './eyes.ts';
import { Hands } from './hands.ts';
import { ProcessWatch } from './process-watch.ts';
import type { RunContext } from './run-context.ts';
import { Watchdogs } from './watchdogs.ts';

export function gatherCrew(context: RunContext): Crew {
  const eyes = new Eyes(context);
  const app = new AppUnderTest(context);
  const processes = new ProcessWatch(context, app);
  const crashes = new CrashWatch(context, eyes, app, processes);
  const hands = new Hands(context, eyes, app, (action, hit) => runCustomAction(crew, action, hit));
  const [watchdogs, variables] = [new Watchdogs(context), new Variables()];
  const crew: Crew = { ...context, app, eyes, hands, processes, crashes, watchdogs, variables };
  return crew;
}
