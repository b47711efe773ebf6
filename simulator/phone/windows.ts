import type { App } from '../apps/app.ts';
import { troubleDialog } from '../apps/system/dialog.ts';
import { launcher } from '../apps/system/launcher.ts';
import { lockScreen } from '../apps/system/lock-screen.ts';
import type { SystemHost } from '../apps/system/system-screen.ts';
import type { Power } from './power.ts';
import type { Process, Processes, Trouble } from './processes.ts';
import type { Surface } from './surface.ts';

export const LAUNCHER = { packageName: 'com.android.launcher3', activity: '.Launcher' };

export interface Window {
  kind: 'app' | 'launcher' | 'dialog' | 'keyguard';
  /** As `dumpsys window` prints it. */
  title: string;
  packageName: string;
  surface: Surface;
  process?: Process;
}

const DIALOG_TITLES = { crash: 'Application Error', anr: 'Application Not Responding' };

/** Which windows there are, and in what order. */
export class Windows {
  readonly #host: SystemHost;
  readonly #power: Power;
  readonly #processes: Processes;
  readonly #launcher: Window;
  readonly #keyguard: Window;
  readonly #dialogs = new WeakMap<Trouble, Window>();

  constructor(host: SystemHost, apps: () => App[], power: Power, processes: Processes) {
    this.#host = host;
    this.#power = power;
    this.#processes = processes;
    this.#launcher = {
      kind: 'launcher',
      title: activityTitle(LAUNCHER),
      packageName: LAUNCHER.packageName,
      surface: launcher(host, apps, (app) => processes.launch(app)),
    };
    this.#keyguard = {
      kind: 'keyguard',
      title: 'NotificationShade',
      packageName: 'com.android.systemui',
      surface: lockScreen(host, power),
    };
  }

  /** The resumed activity's window, even behind a dialog or the keyguard. */
  get activity(): Window {
    const process = this.#processes.front;
    if (!process) return this.#launcher;
    const { app, packageName, surface } = process;
    return { kind: 'app', title: activityTitle(app), packageName, surface, process };
  }

  /** From the bottom up. */
  get all(): Window[] {
    const { trouble } = this.#processes;
    return [
      this.activity,
      ...(trouble ? [this.#dialogFor(trouble)] : []),
      ...(this.#power.locked ? [this.#keyguard] : []),
    ];
  }

  /** From the bottom up. */
  get visible(): Window[] {
    if (!this.#power.awake) return [];
    return this.#power.locked ? [this.#keyguard] : this.all;
  }

  /** The window that takes input; none while the screen is off. */
  get focused(): Window | undefined {
    return this.visible.at(-1);
  }

  #dialogFor(trouble: Trouble): Window {
    const { packageName } = trouble.app;
    const dialog = this.#dialogs.get(trouble) ?? {
      kind: 'dialog',
      title: `${DIALOG_TITLES[trouble.kind]}: ${packageName}`,
      packageName: 'android',
      surface: troubleDialog(this.#host, trouble, {
        closeApp: () => this.#processes.stop(packageName, 'user request after error'),
        dismiss: () => this.#processes.dismissTrouble(),
      }),
    };
    this.#dialogs.set(trouble, dialog);
    return dialog;
  }
}

function activityTitle({ packageName, activity }: Pick<App, 'packageName' | 'activity'>): string {
  return `${packageName}/${packageName}${activity}`;
}
