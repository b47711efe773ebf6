import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import { confine, staysInside } from '../../../base/confine.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { follow } from '../../../base/waiting.ts';
import { runResultSchema } from '../../../model/run-result.ts';
import type { Suite } from '../../../model/suite/suite.ts';
import type { Task } from '../../../model/task/task.ts';
import { ProjectFiles } from '../../authoring/project-files.ts';
import { type Call, quietly } from '../../command.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { planOfSuite, planOfTask } from '../../runs/plan-task.ts';
import { loadTask, type RunInput, runLoaded, runTaskCommand } from '../../runs/run-command.ts';
import type { TrackedRun } from '../../runs/tracked-run.ts';
import { checkedSuite } from '../../suites/prepare-suite.ts';
import { runChecked } from '../../suites/run-commands.ts';
import { aName, succeeded } from '../arguments.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';

const suiteInput = aDevice.extend({
  name: aName,
  params: z.record(aName, z.string().max(10_000)).default({}),
  export_to: z
    .string()
    .min(1)
    .max(1000)
    .optional()
    .describe('A folder in the project, for the zip of a run with findings'),
});
const taskInput = suiteInput.extend({
  start_after: aName.optional().describe('To resume after a hand-off: handoff.node'),
  start_at: aName.optional().describe('Begin at this node'),
  only: aName.optional().describe('Play just this node'),
});
const backgroundInput = taskInput.extend({
  breakpoints: z
    .array(aName)
    .max(1000)
    .optional()
    .describe('Nodes to pause at. Go on with debug_run'),
});
type Given = z.infer<typeof backgroundInput>;

const started = succeeded.extend({ run_id: z.string(), status: z.literal('running') });

export const runTask = defineTool({
  summary:
    'Play a task to its end, and give its result and findings. On status agent_required, do handoff.instruction and call again with start_after.',
  effect: 'input',
  limitMs: undefined,
  input: taskInput,
  output: runResultSchema,
  plan: async (given, call) => planOfTask(await taskOf(given, call)),
  async run(given, call) {
    const task = await taskOf(given, call);
    return onSeat(given, call, () => runLoaded(task, runInput(given, call), call));
  },
});

export const startTask = defineTool({
  summary: 'Start a task in the background. Follow it with get_run_status.',
  effect: 'input',
  input: backgroundInput,
  output: started,
  plan: async (given, call) => planOfTask(await taskOf(given, call)),
  async run(given, call) {
    const task = await taskOf(given, call);
    return inBackground(given, call, (own) => runLoaded(task, runInput(given, own), own));
  },
});

export const runSuite = defineTool({
  summary: 'Check a suite, and start it in the background. Follow it with get_run_status.',
  effect: 'input',
  input: suiteInput,
  output: started.extend({ cases: z.array(z.string()) }),
  plan: async (given, call) => planOfSuite(await suiteOf(given, call)),
  async run(given, call) {
    const suite = await suiteOf(given, call);
    const reply = await inBackground(given, call, (own) =>
      runChecked(suite, { ...runInput(given, own), suite: given.name }, own),
    );
    return { ...reply, cases: suite.cases.map(({ name }) => name) };
  },
});

function taskOf(given: Given, call: Call): Promise<Task> {
  call.workspace.service(ProjectFiles).tasks.checkName(given.name);
  return loadTask(runInput(given, call), call, call.workspace.service(ConfinedFiles).tasks);
}

function suiteOf(given: Given, call: Call): Promise<Suite> {
  call.workspace.service(ProjectFiles).suites.checkName(given.name);
  const input = { ...runInput(given, call), suite: given.name };
  return checkedSuite(input, call, call.workspace.service(ConfinedFiles).suites);
}

function runInput({ name, export_to, breakpoints, ...rest }: Given, { workspace }: Call): RunInput {
  const { outFolder, project } = workspace;
  const isAmongResults = (path: string): boolean =>
    !path.includes('\0') && staysInside(outFolder, path);
  const folder =
    export_to && confine(isAmongResults(export_to) ? outFolder : project.root, export_to);
  return { ...runTaskCommand.input.parse({ task: name, breakpoints }), ...rest, export_to: folder };
}

/** The seat keeps the device open afterwards, so that a hand-off finds the game as it was left. */
function onSeat<T>({ device_id }: Given, call: Call, play: () => Promise<T>): Promise<T> {
  // Once a run has begun, the device's notices reach the caller through its trace.
  return withSeat(quietly(call), device_id, async (seat) => {
    await seat.open.assertFree();
    seat.part(Deeds).forget();
    return play().finally(() => seat.part(Deeds).forget());
  });
}

/** Answers once the run has its device. From then on only stop_run stops it. */
async function inBackground(
  given: Given,
  call: Call,
  play: (own: Call) => Promise<unknown>,
): Promise<z.infer<typeof started>> {
  const stop = new AbortController();
  const unfollow = follow(stop, call.signal);
  const begun = new Promise<TrackedRun>((onRun, reject) => {
    const own = { ...call, signal: stop.signal, report: () => {}, onRun };
    const endedUnbegun = (): void =>
      reject(new PlayproofError('action-failed', 'The run ended before it began.'));
    onSeat(given, own, () => play(own)).then(endedUnbegun, reject);
  });
  const { id } = await begun.finally(unfollow);
  return { ok: true, run_id: id, status: 'running' };
}
