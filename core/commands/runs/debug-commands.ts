import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { nonEmpty } from '../../model/fields.ts';
import { type Call, defineCommand } from '../command.ts';
import { assertNodesExist } from './known-nodes.ts';
import { Runs } from './runs.ts';
import type { DebugSession } from './tracked-run.ts';

const aRun = z.strictObject({
  /** It can be left out while only one task is running. */
  run_id: nonEmpty.optional(),
});
const done = z.object({});

export const pauseRun = defineCommand({
  summary: 'Pause a running task. An action that has begun is finished first.',
  effect: 'input',
  input: aRun,
  output: done,
  async run({ run_id }, call) {
    sessionOf(run_id, call).debug.requestPause();
    return {};
  },
});

export const resumeRun = defineCommand({
  summary: 'Go on with a paused task, as its file is now. With step, pause again at the next node.',
  effect: 'input',
  input: aRun.extend({ step: z.boolean().default(false) }),
  output: done,
  async run({ run_id, step }, call) {
    const session = sessionOf(run_id, call);
    const { pause } = session.debug;
    const task = await session.reload(call);
    // Somebody else has been quicker, and the run may stand at its next breakpoint by now.
    if (session.debug.pause !== pause) return {};
    session.debug.resume({ step, task: task.version === session.task.version ? undefined : task });
    session.task = task;
    return {};
  },
});

export const setBreakpoints = defineCommand({
  summary: 'Set the nodes at which a running task pauses.',
  effect: 'input',
  input: aRun.extend({ nodes: z.array(nonEmpty) }),
  output: done,
  async run({ run_id, nodes }, call) {
    const session = sessionOf(run_id, call);
    // The workbench also names nodes that are not saved yet.
    if (call.caller?.via !== 'workbench')
      assertNodesExist('breakpoint', nodes, await session.reload(call));
    session.debug.breakpoints = new Set(nodes);
    return {};
  },
});

function sessionOf(id: string | undefined, { workspace }: Call): DebugSession {
  const runs = workspace.service(Runs);
  const [run, another] = id === undefined ? runs.unended : [runs.get(id)];
  const refuse = (message: string): PlayproofError => new PlayproofError('bad-argument', message);
  if (another) throw refuse('Several runs are going on. Give a run_id.');
  if (run?.state !== 'running')
    throw refuse(run ? `The run ${run.id} has ended.` : 'No task is running.');
  if (!run.subject.session)
    throw refuse('Only a task can be debugged. Run one case of the suite by itself.');
  return run.subject.session;
}
