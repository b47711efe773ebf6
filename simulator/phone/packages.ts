import type { App } from '../apps/app.ts';
import { type DataFiles, FIRST_APP_UID } from './data-files.ts';
import { Signal } from './signal.ts';

export const SYSTEM_PACKAGES = ['android', 'com.android.systemui', 'com.android.launcher3'];

export interface Installed {
  app: App;
  uid: number;
  /** Those of `app.permissions` that it has now. */
  granted: Set<string>;
}

/** The apps that a user has installed. */
export class Packages {
  readonly changed = new Signal();
  readonly #installed = new Map<string, Installed>();
  #nextUid = FIRST_APP_UID;

  constructor(private readonly data: DataFiles) {}

  get apps(): App[] {
    return [...this.#installed.values()].map(({ app }) => app);
  }

  find(packageName = ''): Installed | undefined {
    return this.#installed.get(packageName);
  }

  /** An update keeps the app's data and permissions. */
  install(app: App): Installed {
    const before = this.find(app.packageName);
    const granted = new Set(app.permissions?.filter((name) => before?.granted.has(name)));
    const installed = { app, uid: before?.uid ?? this.#nextUid++, granted };
    this.#installed.set(app.packageName, installed);
    if (!before) this.clear(installed);
    this.changed.emit();
    return installed;
  }

  clear({ app, uid, granted }: Installed): void {
    granted.clear();
    this.data.reset(app.packageName, uid);
  }

  uninstall({ app }: Installed): void {
    this.#installed.delete(app.packageName);
    this.data.erase(app.packageName);
    this.changed.emit();
  }
}
