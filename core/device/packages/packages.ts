import { PlayproofError } from '../../base/errors.ts';
import { type Launch, parseLaunch } from '../apps.ts';
import { shapes, type ShellCommand } from '../shell/command-shapes.ts';
import { gistOf } from '../shell/gist.ts';
import { freshRemoteName, linesWithPush } from '../shell/pushing.ts';
import type { Shell } from '../shell/shell.ts';
import { parseInstallFailure } from './install-failures.ts';
import { type Intent, intentCommand } from './intent.ts';

export interface Install {
  file: string;
  bytes: number;
  allowDowngrade: boolean;
  grantPermissions: boolean;
}

/** A large game takes a phone minutes to verify and compile. */
const INSTALL_MS = 5 * 60_000;

/** Installs, erases and configures the apps of one device. */
export class Packages {
  constructor(private readonly shell: Shell) {}

  async list(which: 'user' | 'all', signal: AbortSignal): Promise<string[]> {
    const text = await this.shell.text(shapes.listPackages(which === 'user'), signal);
    const names = [...text.matchAll(/^package:(\S+)/gm)].flatMap(([, name]) => name ?? []);
    if (names.length > 0 || text.trim() === '') return names.sort();
    const message = `${this.shell.serial} does not list its apps (${gistOf(text)}). If it is still starting, wait and try again.`;
    throw new PlayproofError('device-failed', message);
  }

  /** Erasing a system app or sending it intents could disable the phone, or open it up. */
  async assertUserApp(app: string, signal: AbortSignal): Promise<void> {
    if ((await this.list('user', signal)).includes(app)) return;
    if ((await this.list('all', signal)).includes(app)) {
      const message = `${app} is part of the phone's system, which is left alone. Name an app that was installed on it.`;
      throw new PlayproofError('refused', message);
    }
    const message = `${app} is not installed on ${this.shell.serial}. Install it, or correct the package name.`;
    throw new PlayproofError('action-failed', message);
  }

  async install(install: Install, signal: AbortSignal): Promise<void> {
    const remote = freshRemoteName('apk');
    const { bytes } = await this.shell.withPushed({ ...install, remote }, signal, () =>
      this.shell.run(installCommand(install, remote), signal, INSTALL_MS),
    );
    const failure = parseInstallFailure(bytes.toString());
    if (!failure) return;
    const message = `The APK was not installed. ${failure.cause} ${failure.remedy}`;
    throw new PlayproofError('action-failed', message, { details: { ...failure } });
  }

  clear(app: string, signal: AbortSignal): Promise<void> {
    return this.#expect(shapes.clear(app), /^Success/m, `${app} was not cleared`, signal);
  }

  uninstall(app: string, signal: AbortSignal): Promise<void> {
    return this.#expect(shapes.uninstall(app), /^Success/m, `${app} was not uninstalled`, signal);
  }

  async setPermission(
    verb: 'grant' | 'revoke',
    app: string,
    permission: string,
    signal: AbortSignal,
  ): Promise<void> {
    const failure = `${permission} of ${app} was not changed`;
    await this.#expect(shapes.permission(verb, app, permission), /^\s*$/, failure, signal);
    // Newer systems are silent also about a permission that the app never asked for.
    const info = await this.shell.text(shapes.packageInfo(app), signal);
    if (verb === 'revoke' || info.includes(`${permission}: granted=true`)) return;
    const message = `${failure}. Check that its manifest asks for it, and that this Android has it.`;
    throw new PlayproofError('action-failed', message);
  }

  /** Null for a broadcast, of which Android does not tell whether anything received it. */
  async send(intent: Intent, signal: AbortSignal): Promise<Launch | null> {
    const command = intentCommand(intent);
    const failure = `The intent did not reach ${intent.package}`;
    if (intent.kind === 'broadcast') {
      await this.#expect(command, /^Broadcast completed/m, failure, signal);
      return null;
    }
    const text = (await this.shell.run(command, signal)).bytes.toString();
    // Its first line repeats the link, which may hold any words.
    const launch = parseLaunch(text.replace(/^Starting: .*/m, ''));
    if (launch.started) return launch;
    throw new PlayproofError('action-failed', `${failure}: ${launch.error ?? gistOf(text)}`);
  }

  async #expect(
    command: ShellCommand,
    success: RegExp,
    failure: string,
    signal: AbortSignal,
  ): Promise<void> {
    const text = (await this.shell.run(command, signal)).bytes.toString();
    if (!success.test(text))
      throw new PlayproofError('action-failed', `${failure}: ${gistOf(text)}`);
  }
}

export function planInstall(install: Install): string[] {
  const remote = freshRemoteName('apk');
  return linesWithPush(install.file, remote, [installCommand(install, remote)]);
}

function installCommand(install: Install, remote: string): ShellCommand {
  return shapes.install(install.allowDowngrade, install.grantPermissions, remote);
}
