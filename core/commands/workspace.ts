import { join, resolve } from 'node:path';
import { isError } from '../model/problem.ts';
import { invalidFile } from '../project/json-file.ts';
import { openProject, type Project } from '../project/project.ts';
import { ProjectAssets } from '../project/project-assets.ts';
import { ReplayCacheFile } from '../project/replay-cache-file.ts';
import { SuiteStore } from '../project/suite-store.ts';
import { TaskStore } from '../project/task-store.ts';
import type { TemplateStore } from '../project/template-store.ts';
import { readUserSettings, type UserSettings } from '../project/user-settings.ts';
import { VisionWorkers } from '../vision/workers.ts';
import { Audit } from './audit/audit.ts';
import type { DeviceAccess } from './devices/device-access.ts';
import { rulesOf } from './policy.ts';

export interface WorkspaceOptions {
  project: string;
  /** Where everything is written. The project's `outputs/` by default. */
  out?: string;
  /** Run the project's plug-ins, also where the user has not trusted it for good. */
  trust?: boolean;
  /** The user's own by default. */
  settings?: UserSettings;
  /** Commands that would change something only tell what they would do. */
  dryRun?: boolean;
  /** A workspace that outlives this one, and whose vision workers and simulators it uses. */
  lender?: Workspace;
  /** Vision workers that outlive it. */
  workers?: VisionWorkers;
  /** In place of those that the project's config names. */
  folders?: { templates: string; findings: string; exports: string | undefined };
}

/** State that some commands share for as long as the project is open. */
export interface Service {
  /** Whether something goes on that a later call will come back to. */
  readonly isBusy?: boolean;
  close?(): Promise<void> | void;
}

export function defaultOutFolder({ root }: Project): string {
  return join(root, 'outputs');
}

/** An open project, and what its commands share. */
export class Workspace {
  readonly workers: VisionWorkers;
  readonly assets: ProjectAssets;
  readonly templates: TemplateStore;
  readonly tasks: TaskStore;
  readonly suites: SuiteStore;
  readonly outFolder: string;
  readonly findingsFolder: string;
  /** Where runs with findings are zipped to, if anywhere. */
  readonly exportFolder: string | undefined;
  readonly debugFolder: string;
  readonly actionLogsFolder: string;
  readonly isDryRun: boolean;
  readonly audit: Audit;
  readonly replayCache: ReplayCacheFile;
  readonly #services = new Map<unknown, Service>();
  #devices: Promise<DeviceAccess> | undefined;

  private constructor(
    readonly project: Project,
    private readonly options: WorkspaceOptions,
  ) {
    const { lender, folders } = options;
    this.workers = options.workers ?? lender?.workers ?? new VisionWorkers();
    this.isDryRun = options.dryRun ?? false;
    this.assets = new ProjectAssets(project);
    this.templates = this.assets.templates;
    this.tasks = new TaskStore(project, this.assets);
    this.suites = new SuiteStore(project, this.tasks, this.assets);
    this.outFolder = options.out ? resolve(options.out) : defaultOutFolder(project);
    this.audit = new Audit(this.outFolder);
    // With `--out`, nothing is written elsewhere, whatever the project's config says.
    const place = (configured: string | undefined, ...underOut: string[]): string =>
      configured && !options.out
        ? resolve(project.root, configured)
        : join(this.outFolder, ...underOut);
    const { findings, replay_cache, debug, recording } = project.config;
    this.findingsFolder = folders?.findings ?? place(findings.output_dir, 'findings');
    this.exportFolder =
      folders?.exports ?? (findings.export_dir ? place(findings.export_dir, 'exports') : undefined);
    this.debugFolder = place(debug.output_dir, 'debug');
    this.actionLogsFolder = place(recording.agent_sessions_dir, 'agent_sessions');
    this.replayCache = new ReplayCacheFile(place(replay_cache.path, 'cache', 'replay_cache.json'));
  }

  static async open(options: WorkspaceOptions): Promise<Workspace> {
    return new Workspace(
      await openProject(options.project, {
        trust: options.trust,
        templates: options.folders?.templates,
      }),
      options,
    );
  }

  get isBusy(): boolean {
    return [...this.#services.values()].some(({ isBusy }) => isBusy);
  }

  /** Whether a command has asked for any. */
  get hasDevices(): boolean {
    return this.#devices !== undefined;
  }

  /** Read afresh each time, so that what the user switches off is off at once. */
  async settings(): Promise<UserSettings> {
    return this.options.settings ?? readUserSettings();
  }

  /** Loaded on first use: adb's libraries take longer to load than checking a task does. */
  devices(): Promise<DeviceAccess> {
    this.#devices ??= this.#openDevices().catch((error: unknown) => {
      // The user may mend their settings, and try again.
      this.#devices = undefined;
      throw error;
    });
    return this.#devices;
  }

  /** This workspace's one instance of a class, made on first use. */
  service<Instance extends Service | object>(
    type: new (workspace: Workspace) => Instance,
  ): Instance {
    if (!this.#services.has(type)) this.#services.set(type, new type(this));
    return this.#services.get(type) as Instance;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#services.values()].map(async (service) => service.close?.()));
    const devices = await this.#devices?.catch(() => undefined);
    const ownsWorkers = !this.options.workers && !this.options.lender;
    await Promise.all([devices?.close(), ownsWorkers ? this.workers.close() : undefined]);
    this.audit.close();
  }

  async #openDevices(): Promise<DeviceAccess> {
    const { configProblems } = this.project;
    if (configProblems.some(isError)) throw invalidFile(configProblems);
    const { DeviceAccess } = await import('./devices/device-access.ts');
    let lastGood = await this.settings();
    const currentSettings = async (): Promise<UserSettings> => {
      // A file that is broken, as in the middle of an edit, must not cost a run its phone.
      lastGood = await this.settings().catch(() => lastGood);
      return lastGood;
    };
    const devices = new DeviceAccess(
      this.project,
      currentSettings,
      await rulesOf(this),
      await this.options.lender?.devices(),
    );
    devices.calls.add((sent) => this.audit.noteSent(sent));
    return devices;
  }
}
