import { Journal } from '../core/engine/journal.ts';
import type { RunContext } from '../core/engine/run-context.ts';
import { type RunOptions, runTask } from '../core/engine/run-task.ts';
import { ReportFold } from '../core/evidence/fold-report.ts';
import { configSchema } from '../core/model/config.ts';
import { formatProblem } from '../core/model/problem.ts';
import type { ReplayMemory } from '../core/model/replay-cache.ts';
import type { RunEvent } from '../core/model/run-event.ts';
import type { RunReport } from '../core/model/run-result.ts';
import { assembleTask } from '../core/model/task/assemble.ts';
import { parseTask } from '../core/model/task/parse-task.ts';
import type { Task } from '../core/model/task/task.ts';
import { type Scene, ScriptedPhone } from './scripted-phone.ts';
import { VirtualClock } from './virtual-clock.ts';

export interface Played extends RunReport {
  /** The nodes entered, the types of the findings, and the inputs, each in order. */
  path: string[];
  found: string[];
  inputs: string[];
  events: RunEvent[];
  endedAt: number;
}

export interface PlayOptions {
  config?: object;
  startAfter?: string;
  start?: RunOptions['start'];
  debug?: RunOptions['debug'];
  onEvent?: (event: RunEvent) => void;
  stopAt?: number;
  replay?: ReplayMemory;
  pluginActions?: RunContext['pluginActions'];
}

export function phoneShowing(scene: Scene): ScriptedPhone {
  return new ScriptedPhone(new VirtualClock(), scene);
}

export function taskOf(written: object | string): Task {
  const document =
    typeof written === 'string'
      ? parseTask('task.recipe', written)
      : parseTask('task.json', JSON.stringify(written));
  if (Array.isArray(document)) throw new Error(document.map(formatProblem).join('\n'));
  const { task, problems } = assembleTask({ name: 'task', document, fragments: [], params: {} });
  if (!task) throw new Error(problems.map(formatProblem).join('\n'));
  return task;
}

/** Runs a task, written as in a file, or a recipe's text, through the real loader and engine on virtual time. */
export async function play(
  phone: ScriptedPhone,
  written: object | string,
  options: PlayOptions = {},
): Promise<Played> {
  const task = taskOf(written);
  const { clock, recognizer } = phone;
  const stop = new AbortController();
  clock.at(options.stopAt ?? Infinity, () => stop.abort());
  const events: RunEvent[] = [];
  const journal = new Journal(clock, (event) => {
    events.push(event);
    options.onEvent?.(event);
  });
  const config = configSchema.parse(options.config ?? {});
  const { startAfter, replay, pluginActions } = options;
  await clock.run(
    runTask({
      task,
      config,
      phone,
      recognizer,
      clock,
      journal,
      start: startAfter === undefined ? options.start : { node: startAfter, mode: 'after' },
      debug: options.debug,
      replay,
      pluginActions,
      signal: stop.signal,
    }),
  );

  const fold = new ReportFold();
  for (const event of events) fold.add(event);
  const report = fold.report();
  return {
    ...report,
    path: report.steps.map((step) => step.node),
    found: report.findings.map((finding) => finding.type),
    inputs: phone.sent.map((input) => input.what),
    events,
    endedAt: clock.now(),
  };
}
