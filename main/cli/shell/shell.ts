import { createInterface } from 'node:readline';
import { PlayproofError } from '../../../core/base/errors.ts';
import { follow } from '../../../core/base/waiting.ts';
import type { Call } from '../../../core/commands/command.ts';
import { parsePhrase } from '../../../core/model/phrase.ts';
import { didYouMean } from '../../../core/model/suggest.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { showError } from '../show-error.ts';
import { ACTION_COMMANDS, doPhrase } from './action-commands.ts';
import { DEVICE_COMMANDS } from './device-commands.ts';
import { complete, parseLine } from './grammar.ts';
import { readHistory, saveHistory } from './history.ts';
import { RECORDING_COMMANDS } from './recording-commands.ts';
import { Line, type ShellCommand, type ShellState } from './session.ts';
import { SUITE_COMMANDS } from './suite-commands.ts';
import { TASK_COMMANDS } from './task-commands.ts';

const HISTORY_LINES = 500;
const EXIT_COMMAND: ShellCommand = { usage: 'exit', summary: 'leave', run: async () => {} };

const COMMANDS: ShellCommand[] = [
  ...DEVICE_COMMANDS,
  ...ACTION_COMMANDS,
  ...TASK_COMMANDS,
  ...RECORDING_COMMANDS,
  ...SUITE_COMMANDS,
  { usage: 'help', summary: 'print this', run: async (line) => line.say(helpText()) },
  EXIT_COMMAND,
];

/** From a pipe it stops at the first line that fails, with that line's exit code. */
export function shell(invocation: Invocation): Promise<number> {
  return inWorkspace(invocation, async (call) => {
    const { terminal, flags, signal } = invocation;
    const { workspace } = call;
    const isInteractive = process.stdin.isTTY;
    const state: ShellState = {
      selected: flags.device,
      shown: [],
      debug: workspace.project.config.debug.enabled,
      recording: { isOn: false, nodes: [], screen: [0, 0] },
    };
    const reader = createInterface({
      input: process.stdin,
      output: isInteractive ? process.stdout : undefined,
      history: isInteractive ? await readHistory() : [],
      historySize: HISTORY_LINES,
      completer: (text: string) => complete(text, COMMANDS, (slot) => namesFor(slot, state, call)),
      signal,
    });
    const lines = reader[Symbol.asyncIterator]();
    const ask = async (prompt: string): Promise<string | undefined> => {
      reader.setPrompt(prompt);
      if (isInteractive && !signal.aborted) reader.prompt();
      const { done, value } = await lines.next();
      return done ? undefined : value;
    };
    const confirm = async (question: string): Promise<boolean> => {
      if (isInteractive) return /^y/i.test((await ask(`${question} [y/N] `)) ?? '');
      const message = `${question} A script cannot answer that, so nothing was changed. Choose another name, or do it at the prompt.`;
      throw new PlayproofError('bad-argument', message);
    };

    let current: AbortController | undefined;
    let saved = Promise.resolve();
    reader.on('history', (history) => void (saved = saved.then(() => saveHistory(history))));
    reader.on('SIGINT', () => {
      if (current) current.abort();
      else if (reader.line) reader.write(null, { ctrl: true, name: 'u' });
      else reader.close();
    });
    if (isInteractive)
      terminal.say('"help" lists the commands. Tab completes, and Ctrl-C stops a run.');

    let code: number = EXIT.ok;
    for (let text = await ask('playproof> '); text !== undefined; text = await ask('playproof> ')) {
      current = new AbortController();
      const unfollow = follow(current, signal);
      const scoped = { signal: current.signal, workspace };
      try {
        const line = new Line(state, { ...invocation, ...scoped }, { ...call, ...scoped }, confirm);
        const outcome = await obey(text.trim(), line);
        if (outcome === 'exit') break;
        code = outcome ?? EXIT.ok;
      } catch (error) {
        if (current.signal.aborted) terminal.warn('Stopped.');
        code = current.signal.aborted ? EXIT.stopped : showError(terminal, error);
      } finally {
        unfollow();
        current = undefined;
      }
      if (isInteractive) code = EXIT.ok;
      else if (code !== EXIT.ok) break;
    }
    reader.close();
    await saved;
    return signal.aborted ? EXIT.stopped : code;
  });
}

async function obey(text: string, line: Line): Promise<'exit' | number | void> {
  if (text === '' || text.startsWith('#')) return undefined;
  const { command, args = [], params = [] } = parseLine(text, COMMANDS) ?? {};
  if (command === EXIT_COMMAND) return 'exit';
  if (command) return command.run(line, args, params);
  if (parsePhrase(text).length > 0) return doPhrase(line, text);

  const [word = ''] = text.split(/\s/);
  const known = [...COMMANDS.map(({ usage }) => usage.replace(/ .*/, '')), 'tap', 'swipe', 'type'];
  const others = known.filter((each) => each !== word);
  const remedy = didYouMean(word, others) || ' Try "help".';
  throw new PlayproofError('bad-argument', `That is no command, and no phrase.${remedy}`);
}

function namesFor(slot: string, { shown }: ShellState, { workspace }: Call): string[] {
  if (slot === 'task') return workspace.tasks.names();
  if (slot === 'suite') return workspace.suites.names();
  if (slot.includes('device')) return [...shown, 'sim', ...(slot.includes('all') ? ['all'] : [])];
  return slot.includes('|') ? slot.split('|') : [];
}

function helpText(): string {
  const width = Math.max(...COMMANDS.map(({ usage }) => usage.length));
  return COMMANDS.map(({ usage, summary }) => `${usage.padEnd(width)}  ${summary}`).join('\n');
}
