import { Console } from 'node:console';
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { asPlayproofError, PlayproofError } from '../../core/base/errors.ts';
import { EXIT } from './exit-codes.ts';
import type { CommonFlags } from './invocation.ts';
import { createProgram } from './program.ts';
import { showError } from './show-error.ts';
import { Terminal } from './terminal.ts';

/** npm passes on the Ctrl-C that the terminal has already sent to everyone. */
const SAME_KEYPRESS_MS = 500;

const stop = new AbortController();

/** The first Ctrl-C ends the work cleanly, with its report. A later one does not wait. */
function stopOnSignals(): void {
  let firstAt = Infinity;
  const onSignal = (): void => {
    if (performance.now() - firstAt > SAME_KEYPRESS_MS) process.exit(EXIT.stopped);
    firstAt = Math.min(firstAt, performance.now());
    stop.abort();
  };
  // SIGBREAK is Windows' Ctrl-Break.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(name, onSignal);
}

function reportError(terminal: Terminal, error: unknown): number {
  if (stop.signal.aborted) {
    terminal.result({ ok: false, code: 'stopped', error: 'Stopped by user request' });
    return EXIT.stopped;
  }
  const failure = asPlayproofError(error);
  const { code, message, details } = failure;
  const exitCode = showError(terminal, failure);
  const outcome = code === 'dry-run' ? { ok: true } : { ok: false, code, error: message };
  terminal.result({ ...outcome, ...details });
  return exitCode;
}

function reportUsage({ code, exitCode, message }: CommanderError): number {
  if (exitCode === 0) return EXIT.ok;
  const fault = code === 'commander.help' ? 'Name a command.' : message.replace(/^error: /, '');
  const error = new PlayproofError('bad-argument', `${fault}\nSee "playproof --help".`);
  return reportError(new Terminal(process.argv.includes('--json')), error);
}

// A young heap is collected whole each time it grows a little: a tenth of a short run's CPU.
setFlagsFromString('--heap-growing-percent=300');

// The installed app's shim sets it, and it would turn an Electron app that a test starts into Node.
delete process.env.ELECTRON_RUN_AS_NODE;

// Stdout is for results, whatever a plug-in or a library logs.
globalThis.console = new Console(process.stderr);

// A reader that leaves early, as `head` does, must not cost the run its report.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

const program = createProgram(async (command, verb) => {
  const { json = false, ...flags } = command.optsWithGlobals<CommonFlags & { json?: boolean }>();
  const terminal = new Terminal(json);
  stopOnSignals();
  process.exitCode = await verb({ flags, terminal, signal: stop.signal }).catch((error: unknown) =>
    reportError(terminal, error),
  );
});

try {
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = reportUsage(error);
}
