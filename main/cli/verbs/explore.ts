import type { Exploration } from '../../../core/commands/explore/explore-command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import { MAP_WORDS } from '../../../core/evidence/report/map/words.ts';
import type { FailOn } from '../../../core/model/verdict.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import type { Terminal } from '../terminal.ts';
import { nextCommand } from '../views/next-command.ts';
import { showSummary } from '../views/run-summary.ts';
import { exitCodeOfRun } from './run.ts';

export interface ExploreFlags {
  actions?: number;
  for?: number;
  untilCrash?: boolean;
  seed?: number;
  spend: boolean;
  saveTasks?: boolean;
  export?: string;
  junit?: string;
  failOn: FailOn;
}

export async function explore(
  invocation: Invocation,
  app: string,
  flags: ExploreFlags,
): Promise<number> {
  const input = {
    package: app,
    device_id: invocation.flags.device,
    max_actions: flags.actions,
    max_seconds: flags.for,
    until_crash: flags.untilCrash,
    seed: flags.seed,
    spend: flags.spend,
    save_tasks: flags.saveTasks,
    export_to: flags.export,
    junit: flags.junit,
    fail_on: flags.failOn,
  };
  const result = await inWorkspace(invocation, (call) => invoke('app.explore', input, call));
  const { terminal } = invocation;
  showMap(terminal, result);
  showSummary(terminal, result);
  showTasks(invocation, result);
  terminal.result(result);
  return exitCodeOfRun(result, flags.failOn);
}

function showMap(terminal: Terminal, { map }: Exploration): void {
  if (!map) return;
  const words = MAP_WORDS.en;
  const ending = map.ended ? words.endings[map.ended] : words.cutShort;
  terminal.say();
  terminal.say(`${words.count(map.screens.length, map.refused.length)} ${ending}`);
}

function showTasks({ terminal, flags }: Invocation, { findings, saved_tasks }: Exploration): void {
  for (const { seq, evidence } of findings) {
    const task = saved_tasks.find(({ finding }) => finding === seq)?.task ?? evidence.task;
    if (task) terminal.say(`To reproduce ${seq}: ${nextCommand(['run', task], flags)}`);
  }
}
