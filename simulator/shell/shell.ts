import { SHELL_UID } from '../phone/data-files.ts';
import {
  CommandFailure,
  type Context,
  notFound,
  type Output,
  SHELL,
  type Terminal,
} from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { parseScript, type Pipeline, type Redirection, type SimpleCommand } from './syntax.ts';
import { expand, ShellSyntaxError, type Word } from './words.ts';

const STATUS = { syntax: 1, hungUp: 129 };
const NO_INPUT = Buffer.alloc(0);
const SPAWN = { program: runProgram, script: runScript };

/** Runs `sh -c SCRIPT` as adbd does, and returns its exit status. */
export async function runShell(script: string, terminal: Terminal): Promise<number> {
  terminal.phone.report({ event: 'shell', command: script });
  const process = { env: new Map(), stdin: NO_INPUT, uid: SHELL_UID, folder: '/', spawn: SPAWN };
  try {
    return await runScript(script, { ...terminal, ...process });
  } catch (error) {
    if (terminal.signal.aborted) return STATUS.hungUp;
    throw error;
  }
}

async function runScript(script: string, context: Context): Promise<number> {
  try {
    return await new Shell(context).run(parseScript(script));
  } catch (error) {
    if (!(error instanceof ShellSyntaxError)) throw error;
    context.phone.shellActs.emit({ kind: 'shell_error', script, message: error.message });
    context.err(`${SHELL}: ${error.message}\n`);
    return STATUS.syntax;
  }
}

async function runProgram([name = '', ...args]: string[], context: Context): Promise<number> {
  context.phone.shellActs.emit({ kind: 'exec', argv: [name, ...args] });
  const run = COMMANDS.get(name.replace(/^\/system\/bin\//, ''));
  if (!run) throw notFound(name);
  return (await run(args, context)) ?? 0;
}

class Shell {
  readonly #parent: Context;
  readonly #variables = new Map([
    ['HOME', '/'],
    ['PATH', '/system/bin'],
    ['USER', 'shell'],
    ['TMPDIR', '/data/local/tmp'],
    ['EXTERNAL_STORAGE', '/sdcard'],
  ]);
  #status = 0;
  #hasPipefail = false;

  constructor(parent: Context) {
    this.#parent = parent;
  }

  async run(pipelines: Pipeline[]): Promise<number> {
    for (const { after, commands } of pipelines) {
      this.#parent.signal.throwIfAborted();
      const previous = this.#status === 0 ? 'success' : 'failure';
      if (after === 'anything' || after === previous) await this.#runPipeline(commands);
    }
    return this.#status;
  }

  /** Each command runs to its end before the next reads what it wrote. */
  async #runPipeline(commands: SimpleCommand[]): Promise<void> {
    let { stdin } = this.#parent;
    let lastFailure = 0;
    for (const command of commands) {
      const piped: Buffer[] = [];
      const toPipe: Output = (data) => piped.push(Buffer.from(data));
      const out = command === commands.at(-1) ? this.#parent.out : toPipe;
      this.#status = await this.#runCommand(command, stdin, out);
      lastFailure = this.#status || lastFailure;
      stdin = Buffer.concat(piped);
    }
    if (this.#hasPipefail) this.#status = lastFailure;
  }

  async #runCommand(command: SimpleCommand, stdin: Buffer, out: Output): Promise<number> {
    const words = command.words.flatMap((word) => this.#expand(word));
    // `adb logcat` sends both `export` and `exec`.
    if (words[0] === 'export') return this.#export(words.slice(1));
    if (words.join(' ') === 'set -o pipefail') {
      this.#hasPipefail = true;
      return 0;
    }
    const [name, ...args] = words[0] === 'exec' ? words.slice(1) : words;
    // Assignments last only for their command, unless they stand alone.
    const env = name === undefined ? this.#variables : new Map(this.#variables);
    for (const { name, value } of command.assignments) env.set(name, this.#expand(value).join(''));

    const context: Context = { ...this.#parent, out, env, stdin };
    try {
      for (const redirection of command.redirections) this.#redirect(redirection, context);
      return name === undefined ? 0 : await runProgram([name, ...args], context);
    } catch (error) {
      if (!(error instanceof CommandFailure)) throw error;
      context.err(`${error.message}\n`);
      return error.status;
    }
  }

  #export(assignments: string[]): number {
    for (const assignment of assignments) {
      const [name = '', value] = assignment.split(/=(.*)/s);
      if (value !== undefined) this.#variables.set(name, value);
    }
    return 0;
  }

  #redirect({ descriptor, operator, target }: Redirection, context: Context): void {
    const path = this.#expand(target).join(' ');
    const output =
      operator === '>&' ? duplicate(path, context) : openFile(path, operator === '>>', context);
    if (descriptor === 1) context.out = output;
    if (descriptor === 2) context.err = output;
  }

  #expand(word: Word): string[] {
    return expand(word, (name) =>
      name === '?' ? String(this.#status) : (this.#variables.get(name) ?? ''),
    );
  }
}

function duplicate(descriptor: string, { out, err }: Context): Output {
  if (descriptor === '1') return out;
  if (descriptor === '2') return err;
  throw new CommandFailure(`${SHELL}: >&${descriptor} : bad file descriptor`);
}

function openFile(path: string, append: boolean, { phone }: Context): Output {
  if (path === '/dev/null') return () => {};
  phone.shellActs.emit({ kind: 'redirect', path });
  const { storage } = phone;
  let content = (append && storage.read(path)?.content) || NO_INPUT;
  if (!storage.write(path, content)) {
    throw new CommandFailure(`${SHELL}: can't create ${path}: Read-only file system`);
  }
  return (data) => {
    content = Buffer.concat([content, Buffer.from(data)]);
    storage.write(path, content);
  };
}
