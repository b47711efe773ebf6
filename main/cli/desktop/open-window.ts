import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../../../core/base/errors.ts';
import { installedPath } from '../../../core/base/installation.ts';
import type { Invocation } from '../invocation.ts';
import { downloadElectron, electronBinary, electronPackage } from './electron-binary.ts';

export function hasDisplay({ DISPLAY, WAYLAND_DISPLAY } = process.env): boolean {
  return process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** Shows the desktop app until it is closed. If it cannot, resolves to why not, and the remedy. */
export async function openWindow(
  invocation: Invocation,
  folder = electronPackage(),
): Promise<string | undefined> {
  if (invocation.flags.dryRun) return 'The desktop app has no dry run.';
  if (!hasDisplay())
    return 'There is no display (DISPLAY is not set). For a window, use a desktop.';
  // The installed app's command line is that app itself, run as Node.
  if (process.versions.electron) return run(process.execPath, invocation);
  if (!folder) return 'Electron is not installed. For a window, run "npm start" in a checkout.';

  const failure = electronBinary(folder) ? undefined : await download(folder, invocation);
  const program = electronBinary(folder);
  if (program) return run(program, invocation);
  return (
    `Electron could not be downloaded (${failure}). Check the network, or set ELECTRON_MIRROR ` +
    'to a mirror that you can reach, and start again. "playproof serve" skips the attempt.'
  );
}

function download(folder: string, { terminal, signal }: Invocation): Promise<string | undefined> {
  terminal.say('Downloading Electron. This happens once.');
  const onProgress = (bytes: number): void => terminal.status(`${Math.round(bytes / 1e6)} MB`);
  return downloadElectron(folder, { signal, onProgress });
}

async function run(program: string, invocation: Invocation): Promise<string | undefined> {
  const { flags, terminal, signal } = invocation;
  const args = (['project', 'out', 'device'] as const).flatMap((name) =>
    flags[name] === undefined ? [] : [`--${name}=${flags[name]}`],
  );
  if (flags.trust) args.push('--trust');
  terminal.say('Opening the workbench.');
  const app = spawn(program, [installedPath(), ...args], {
    // An editor's terminal may set this, and it would turn the app into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let said = '';
  app.stderr.on('data', (text: Buffer) => (said = (said + text.toString()).slice(-4000)));
  if (process.env.PLAYPROOF_DEBUG) app.stderr.pipe(process.stderr);
  signal.addEventListener('abort', () => app.kill());

  try {
    // Not "close": an adb server that the app started may hold on to its pipe.
    await once(app, 'exit');
  } catch (error) {
    said = messageOf(error);
  }
  await new Promise(setImmediate);
  app.stderr.destroy();
  signal.throwIfAborted();
  return app.exitCode === 0 ? undefined : explainExit(said, program);
}

function explainExit(said: string, program: string): string {
  if (/SUID sandbox|No usable sandbox/.test(said)) {
    const helper = program.replace(/[^/]*$/, 'chrome-sandbox');
    return (
      "This system does not let Electron's sandbox start. For a window, run:\n" +
      `  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`
    );
  }
  const lastLine = said.trim().split('\n').at(-1) || 'it gave no reason';
  return `Electron stopped (${lastLine}). Set PLAYPROOF_DEBUG=1 to see all that it says.`;
}
