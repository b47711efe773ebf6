import {
  type ChildProcess,
  type ChildProcessWithoutNullStreams,
  fork,
  spawn,
} from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { PLACEHOLDER_JAR } from '../core/commands/simulator-process.ts';
import { scratchFolder } from './scratch.ts';
import type { Files } from './write-files.ts';

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Standard output as JSON. */
  json: unknown;
}

export interface RunningCli {
  child: ChildProcess;
  exit: Promise<Exit>;
  /** Waits until standard error holds `pattern`, and returns the match. */
  said: (pattern: RegExp) => Promise<string>;
  pressCtrlC: () => void;
}

export interface CliOptions {
  /** The adb server to use. By default a port where there is none, and no adb to start one. */
  adbPort?: number;
  env?: NodeJS.ProcessEnv;
}

/** Windows can send another process no Ctrl-C, so there the process is asked to raise its own. */
const HAS_SIGNALS = process.platform !== 'win32';
const RAISE_ON_MESSAGE = `if (process.channel) process.on('message', () => process.emit('SIGINT')).channel.unref()`;

/** An environment cut off from this machine's own adb, settings, display and downloads. */
export function isolatedEnvironment({ adbPort = 1, env }: CliOptions): NodeJS.ProcessEnv {
  const home = scratchFolder({ 'settings.json': { download_scrcpy_server: false } });
  return {
    ...process.env,
    PLAYPROOF_SETTINGS: join(home, 'settings.json'),
    SCRCPY_SERVER_PATH: PLACEHOLDER_JAR,
    ADB: join(home, 'no-adb'),
    ADB_SERVER_SOCKET: `tcp:127.0.0.1:${adbPort}`,
    PLAYPROOF_PLATFORM_TOOLS_URL: 'http://127.0.0.1:1/',
    ELECTRON_MIRROR: 'http://127.0.0.1:1/',
    DISPLAY: undefined,
    WAYLAND_DISPLAY: undefined,
    BROWSER: 'none',
    FORCE_COLOR: '0',
    // Half the frames to draw, encode and decode. The benchmarks run at the full rate.
    PLAYPROOF_SIM_MAX_FPS: '15',
    ...env,
  };
}

/** Starts the real `playproof --json` in isolation. */
export function startCli(args: string[], options: CliOptions = {}): RunningCli {
  const bin = installedPath('bin', 'playproof.js');
  const line = ['--json', '--out', join(scratchFolder(), 'out'), ...args];
  const terms = { cwd: installedPath(), env: isolatedEnvironment(options) };
  const execArgv = ['--import', `data:text/javascript,${encodeURIComponent(RAISE_ON_MESSAGE)}`];
  const child = HAS_SIGNALS
    ? spawn(process.execPath, [bin, ...line], terms)
    : (fork(bin, line, { ...terms, execArgv, silent: true }) as ChildProcessWithoutNullStreams);
  const pressCtrlC = (): boolean => (HAS_SIGNALS ? child.kill('SIGINT') : child.send('Ctrl-C'));
  onTestFinished(() => void child.kill());

  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  const exit = once(child, 'close').then(() => ({
    code: child.exitCode,
    stdout,
    stderr,
    get json(): unknown {
      return JSON.parse(stdout);
    },
  }));

  async function said(pattern: RegExp): Promise<string> {
    for (;;) {
      const match = pattern.exec(stderr);
      if (match) return match[0];
      if (child.stderr.readableEnded) throw new Error(`It never said ${pattern}, but:\n${stderr}`);
      await Promise.race([once(child.stderr, 'data'), exit]);
    }
  }
  return { child, exit, said, pressCtrlC };
}

export function playproof(args: string[], options?: CliOptions): Promise<Exit> {
  return startCli(args, options).exit;
}

/** The arguments that run `task` in a project of its own, which uses the demo's templates. */
export function runArguments(
  task: object,
  config: { findings?: object } = {},
  files: Files = {},
): string[] {
  // Few tests watch the video, and the rest need not wait for its last seconds.
  const findings = { video_after_s: 0, ...config.findings };
  const templates = { dir: installedPath('assets', 'templates') };
  const project = scratchFolder({
    'task_definitions/task.json': task,
    'config.yaml': { templates, ...config, findings },
    ...files,
  });
  return ['run', 'task', '--project', project];
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  await once(server.close(), 'close');
  return typeof address === 'object' && address ? address.port : 0;
}
