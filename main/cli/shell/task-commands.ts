import { PlayproofError } from '../../../core/base/errors.ts';
import type { Call, Progress } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import type { RunResult } from '../../../core/model/run-result.ts';
import { worstExitCode } from '../exit-codes.ts';
import { paramsOf } from '../run-flags.ts';
import { check } from '../verbs/check.ts';
import { health } from '../verbs/health.ts';
import { outline, renumber } from '../verbs/outline.ts';
import { exitCodeOfRun } from '../verbs/run.ts';
import { cache } from '../verbs/upkeep.ts';
import { showProgress } from '../views/progress.ts';
import { showSummary } from '../views/run-summary.ts';
import { PARAMS } from './grammar.ts';
import type { Line, ShellCommand } from './session.ts';

export const TASK_COMMANDS: ShellCommand[] = [
  {
    usage: 'task list',
    summary: 'list the tasks',
    run: async (line) => line.say((await line.invoke('task.list', {})).tasks.join('\n')),
  },
  {
    usage: 'task show <task>',
    summary: 'print its outline, and then its file',
    async run(line, [name = '']) {
      await outline(line.invocation, name);
      line.say(`\n${(await line.invoke('task.read', { name })).text}`);
    },
  },
  { usage: `task run <task>${PARAMS}`, summary: 'play it on all targets at once', run: runTask },
  { usage: `task resume <task> <node>${PARAMS}`, summary: 'go on after that node', run: runTask },
  {
    usage: 'do <step...>',
    summary: 'play a line of a recipe, such as wait_for "Shop" or back',
    run: (line, steps) =>
      playOnTargets(line, (device_id, call) => invoke('recipe.do', { device_id, steps }, call)),
  },
  {
    usage: 'task lint <task>',
    summary: 'list its problems',
    run: (line, names) => check(line.invocation, names),
  },
  {
    usage: 'task renumber <task>',
    summary: 'write its step numbers',
    run: (line, [name = '']) => renumber(line.invocation, name),
  },
  {
    usage: 'task health [task] [--days] [n]',
    summary: 'show unreliable nodes',
    run(line, args) {
      const at = args.includes('--days') ? args.indexOf('--days') : args.length;
      const days = at < args.length ? Number(args[at + 1]) : undefined;
      return health(line.invocation, { task: args.toSpliced(at, 2)[0], days });
    },
  },
  {
    usage: 'task cache [status|clear]',
    summary: 'show or empty the replay cache',
    run(line, [action = 'status']) {
      if (action === 'status' || action === 'clear') return cache(line.invocation, action);
      throw new PlayproofError('bad-argument', 'Write "task cache status" or "task cache clear".');
    },
  },
];

function runTask(line: Line, [task = '', start_after]: string[], given: string[]): Promise<number> {
  const params = paramsOf(given);
  const again = given.length > 0 ? ', with the same parameters' : '';
  return playOnTargets(
    line,
    (device_id, call) => invoke('task.run', { task, device_id, start_after, params }, call),
    (node) => `Then: task resume "${task}" "${node}"${again}`,
  );
}

async function playOnTargets(
  line: Line,
  play: (device: string, call: Call) => Promise<RunResult>,
  howToResume?: (node: string) => string,
): Promise<number> {
  const { terminal } = line.invocation;
  const codes = await line.onTargets(async (device_id, isOneOfMany) => {
    // The steps of several runs would be shuffled together.
    const report = (progress: Progress): void => {
      if (!isOneOfMany || progress.kind !== 'run-event') showProgress(terminal, progress);
    };
    const result = await play(device_id, { ...line.call, report });
    if (isOneOfMany) line.say(`\n${device_id}:`);
    showSummary(terminal, result, { flags: line.invocation.flags, resume: howToResume });
    return exitCodeOfRun(result, 'error');
  });
  return worstExitCode(codes);
}
