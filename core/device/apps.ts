import { PlayproofError } from '../base/errors.ts';
import { type MediaSession, parseMediaSessions } from './media-sessions.ts';
import { parseActivityState } from './screen/dumpsys.ts';
import { shapes } from './shell/command-shapes.ts';
import type { Shell } from './shell/shell.ts';

export interface Launch {
  /** Also true for a launch that timed out: the app is starting, slowly. */
  started: boolean;
  launchState: string | null;
  activity: string | null;
  /** To the first frame. Null where the app was already running, or too slow to measure. */
  totalTimeMs: number | null;
  alreadyRunning: boolean;
  error: string | null;
}

/** Reads `am start -W`, whose exit code cannot be trusted. */
export function parseLaunch(text: string): Launch {
  const field = (name: string): string | null =>
    new RegExp(String.raw`^${name}: (\S+)`, 'm').exec(text)?.[1] ?? null;
  const error = /^(?:Error: |(?=.*Exception: ))(.+)/m.exec(text)?.[1]?.trim() ?? null;
  const alreadyRunning = text.includes('Warning: Activity not started');
  const totalTime = field('TotalTime');
  return {
    started: error === null && field('Status') !== null,
    launchState: field('LaunchState'),
    activity: field('Activity'),
    totalTimeMs: totalTime === null || alreadyRunning ? null : Number(totalTime),
    alreadyRunning,
    error,
  };
}

/** The component at the end of `cmd package resolve-activity --brief`. */
export function parseLauncherActivity(text: string): string | null {
  return /^[\w.]+\/[\w.$]+$/m.exec(text.replaceAll('\r', ''))?.[0] ?? null;
}

const SYSTEM_APP =
  /^(android$|com\.android\.|com\.google\.android\.)|launcher|\.home$|permission|installer|security/i;

/** The home screen, a permission dialog and the like: often in front, and not what is under test. */
export function isSystemApp(app: string): boolean {
  return SYSTEM_APP.test(app);
}

/** Starts and stops the apps of one device. */
export class Apps {
  constructor(private readonly shell: Shell) {}

  async launch(app: string, signal: AbortSignal): Promise<Launch> {
    const resolved = await this.shell.text(shapes.resolveLauncher(app), signal);
    const component = parseLauncherActivity(resolved);
    if (!component) {
      const message =
        `${app} is not installed on ${this.shell.serial}, or has no launcher icon. ` +
        'Install it, or correct the package name.';
      throw new PlayproofError('action-failed', message);
    }

    const output = await this.shell.text(shapes.startActivity(component), signal);
    const launch = parseLaunch(output);
    if (launch.started) return launch;
    const reason = launch.error ?? output.trim();
    throw new PlayproofError('action-failed', `${app} did not start: ${reason}`);
  }

  async stop(app: string, signal: AbortSignal): Promise<void> {
    await this.shell.read(shapes.forceStop(app), signal);
  }

  /** Empty while the app is not running. */
  async pidsOf(app: string, signal: AbortSignal): Promise<number[]> {
    const text = (await this.shell.text(shapes.pidsOf(app), signal)).trim();
    if (/^[\d ]*$/.test(text)) return text.split(' ').filter(Boolean).map(Number);
    throw new PlayproofError('device-failed', `${this.shell.serial} has no working "pidof".`);
  }

  /** Whether the app shows a SurfaceView, as game engines do. */
  async drawsOnSurface(app: string, signal: AbortSignal): Promise<boolean> {
    const layers = (await this.shell.text(shapes.layers(), signal)).split('\n');
    return layers.some((layer) => /SurfaceView(?:\[| - )([\w.]+)\//.exec(layer)?.[1] === app);
  }

  async mediaSessions(signal: AbortSignal): Promise<MediaSession[]> {
    return parseMediaSessions(await this.shell.text(shapes.mediaSessions(), signal));
  }

  /** The package in front, or null where the device does not say. */
  async foreground(signal: AbortSignal): Promise<string | null> {
    const { resumed } = parseActivityState(await this.shell.text(shapes.activities(), signal));
    return resumed?.split('/')[0] ?? null;
  }
}
