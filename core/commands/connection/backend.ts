import { Listeners } from '../../base/listeners.ts';
import { rememberProject } from '../../project/recent-projects.ts';
import type { Host } from '../command.ts';
import { Housekeeping } from '../upkeep/housekeeping.ts';
import { Workspace } from '../workspace.ts';
import { Connection, type Transport } from './connection.ts';

export interface BackendOptions extends Omit<Host, 'openProject'> {
  project: string;
  /** Where the first project's results go. Any other writes to its own folder. */
  out?: string;
}

/** What stands behind the workbench in either host: the open project, and the pages that show it. */
export class Backend {
  readonly projectChanges = new Listeners();
  readonly #connections = new Set<Connection>();
  readonly #closings: Promise<unknown>[] = [];
  #workspace: Workspace;

  private constructor(
    workspace: Workspace,
    private readonly options: BackendOptions,
  ) {
    this.#workspace = workspace;
  }

  static async open(options: BackendOptions): Promise<Backend> {
    const workspace = await Workspace.open(options);
    await rememberProject(workspace.project.root);
    void workspace.service(Housekeeping).begin();
    return new Backend(workspace, options);
  }

  get workspace(): Workspace {
    return this.#workspace;
  }

  connect(transport: Transport): Connection {
    const { workspace, options } = this;
    const host: Host = {
      device: options.device,
      choosePath: options.choosePath,
      openProject: (folder) => this.openProject(folder),
    };
    const connection: Connection = new Connection(transport, { workspace, host }, () =>
      this.#connections.delete(connection),
    );
    this.#connections.add(connection);
    connection.send({ kind: 'hello', project: workspace.project.root });
    return connection;
  }

  sendMenuAction(action: string): void {
    for (const connection of this.#connections) connection.send({ kind: 'menu', action });
  }

  /** The open project stays open if this one cannot be. Otherwise every page reloads. */
  async openProject(folder: string): Promise<void> {
    const next = await Workspace.open({ project: folder });
    const project = next.project.root;
    await rememberProject(project);
    if (project === this.#workspace.project.root) return next.close();

    for (const connection of this.#connections) connection.send({ kind: 'hello', project });
    // This cannot be awaited here: the call that asked for the change is among those it waits for.
    this.#closings.push(Promise.allSettled([this.#closeWorkspace()]));
    this.#workspace = next;
    void next.service(Housekeeping).begin();
    this.projectChanges.emit();
  }

  /** Stops runs, which still write their reports, and frees the devices. */
  async close(): Promise<void> {
    await Promise.all([this.#closeWorkspace(), ...this.#closings]);
  }

  async #closeWorkspace(): Promise<void> {
    const { workspace } = this;
    await Promise.all([...this.#connections].map((connection) => connection.close()));
    await workspace.close();
  }
}
