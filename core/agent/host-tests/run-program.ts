import type { ChildProcess } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { isFolder } from '../../base/files.ts';
import type { TestSuite } from '../../project/user-settings.ts';

const TAIL_LENGTH = 8000;
/** A daemon that it started, as Gradle does, may keep its output open for hours. */
const LAST_OUTPUT_MS = 1000;
const IS_WINDOWS = process.platform === 'win32';

export interface ProgramEnd {
  /** Null where it was killed. */
  exitCode: number | null;
  timedOut: boolean;
  outputTail: string;
}

/** Runs a command with no shell. A stop or its timeout also ends whatever it has started. */
export async function runProgram(
  { command: [program, ...args], cwd, timeoutMs }: TestSuite,
  signal: AbortSignal,
): Promise<ProgramEnd> {
  signal.throwIfAborted();
  if (!isFolder(cwd)) throw notStarted(program, `${cwd} is no folder`);
  const child = spawn(program, args, {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  let tail = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      tail = (tail + text).slice(-TAIL_LENGTH);
    });
  }

  let timedOut = false;
  const kill = (): void => killWithChildren(child);
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  signal.addEventListener('abort', kill);
  try {
    const exitCode = await endOf(child).catch((error: unknown) => {
      throw notStarted(program, messageOf(error));
    });
    signal.throwIfAborted();
    return { exitCode, timedOut, outputTail: stripVTControlCharacters(tail) };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', kill);
  }
}

function endOf(child: ChildProcess): Promise<number | null> {
  return new Promise((resolve, reject) => {
    child.once('error', reject);
    child.once('close', resolve);
    child.once('exit', () => {
      const hangUp = (): void => child.stdio.forEach((stream) => stream?.destroy());
      setTimeout(hangUp, LAST_OUTPUT_MS).unref();
    });
  });
}

function killWithChildren({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS)
      spawn.sync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

function notStarted(program: string, reason: string): PlayproofError {
  const message = `"${program}" could not be started: ${reason}. The user can correct "test_suites" in their own settings.`;
  return new PlayproofError('action-failed', message);
}
