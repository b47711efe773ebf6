import { Listeners } from '../../base/listeners.ts';
import { MCP_PATH } from '../../model/wire.ts';
import { rememberProject } from '../../project/recent-projects.ts';
import { VisionWorkers } from '../../vision/workers.ts';
import type { Host } from '../command.ts';
import { simulatorOptions } from '../devices/simulator-name.ts';
import { callCommand } from '../gate.ts';
import { ShownDevices } from '../live/shown-devices.ts';
import { showOthersRuns } from '../runs/show-others-runs.ts';
import { Housekeeping } from '../upkeep/housekeeping.ts';
import { Wall } from '../wall/wall.ts';
import { Workspace } from '../workspace.ts';
import { announce } from './announcement.ts';
import { Connection, type Request, type Transport } from './connection.ts';

export interface BackendOptions extends Pick<Host, 'device' | 'choosePath'> {
  project: string;
  dryRun?: boolean;
  /** Of the first project alone. */
  trust?: boolean;
  /** Where the first project's results go. Any other writes to its own folder. */
  out?: string;
}

interface Address {
  port: number;
  token: string;
}

/** What stands behind the workbench in either host: the open project, and the pages that show it. */
export class Backend {
  readonly projectChanges = new Listeners();
  readonly #connections = new Set<Connection>();
  readonly #closings: Promise<unknown>[] = [];
  readonly #host: Host;
  #workspace: Workspace;
  #address: Address | undefined;
  #withdraw: (() => void) | undefined;

  private constructor(
    workspace: Workspace,
    private readonly options: BackendOptions,
  ) {
    this.#workspace = workspace;
    this.#host = {
      device: options.device,
      choosePath: options.choosePath,
      openProject: (folder) => this.openProject(folder),
      endpoint: () =>
        this.#address && {
          url: `http://127.0.0.1:${this.#address.port}${MCP_PATH}`,
          token: this.#address.token,
        },
    };
  }

  static async open(options: BackendOptions): Promise<Backend> {
    // One set for all projects: ONNX Runtime can crash where it is loaded twice at once.
    const workers = new VisionWorkers();
    const workspace = await Workspace.open({ ...options, workers });
    await rememberProject(workspace.project.root);
    prepare(workspace);
    return new Backend(workspace, options);
  }

  get workspace(): Workspace {
    return this.#workspace;
  }

  connect(transport: Transport): Connection {
    const { workspace } = this;
    const connection: Connection = new Connection(
      transport,
      (name, input, request) => this.call(name, input, request, workspace),
      () => this.#connections.delete(connection),
    );
    this.#connections.add(connection);
    connection.send({ kind: 'hello', project: workspace.project.root, device: this.#deviceOnShow });
    return connection;
  }

  /** A tool that is given no device works on the one that the user is looking at. */
  call(
    name: string,
    input: unknown,
    request: Request,
    workspace = this.#workspace,
  ): Promise<unknown> {
    const shown = this.#deviceOnShow;
    const own = request.caller.device;
    const meansShown =
      own === undefined || (own === 'sim' && simulatorOptions(shown) !== undefined);
    const caller = {
      ...request.caller,
      device: meansShown ? shown : own,
      followsMirror: meansShown,
    };
    return callCommand(name, input, { ...request, caller, workspace, host: this.#host });
  }

  /** Lets agents and the user's other processes find it, whichever project is open. */
  async listenAt(address: Address): Promise<void> {
    this.#address = address;
    await this.#announce();
  }

  sendMenuAction(action: string): void {
    for (const connection of this.#connections) connection.send({ kind: 'menu', action });
  }

  /** The open project stays open if this one cannot be. Otherwise every page reloads. */
  async openProject(folder: string): Promise<void> {
    const { workers } = this.#workspace;
    const next = await Workspace.open({ project: folder, dryRun: this.options.dryRun, workers });
    const project = next.project.root;
    await rememberProject(project);
    if (project === this.#workspace.project.root) return next.close();

    for (const connection of this.#connections) connection.send({ kind: 'hello', project });
    // This cannot be awaited here: the call that asked for the change is among those it waits for.
    this.#closings.push(Promise.allSettled([this.#closeWorkspace()]));
    this.#workspace = next;
    prepare(next);
    this.projectChanges.emit();
    await this.#announce();
  }

  /** Stops runs, which still write their reports, and frees the devices. */
  async close(): Promise<void> {
    await Promise.all([this.#closeWorkspace(), ...this.#closings]).finally(() =>
      this.#workspace.workers.close(),
    );
  }

  get #deviceOnShow(): string | undefined {
    return this.#workspace.service(ShownDevices).latest ?? this.options.device;
  }

  /** Without it, other processes do their commands themselves, which is no reason to stop. */
  async #announce(): Promise<void> {
    if (!this.#address || this.#workspace.isDryRun) return;
    this.#withdraw = await announce(this.#workspace, this.#address).catch(() => undefined);
  }

  async #closeWorkspace(): Promise<void> {
    const { workspace } = this;
    this.#withdraw?.();
    await Promise.all([...this.#connections].map((connection) => connection.close()));
    await workspace.close();
  }
}

function prepare(workspace: Workspace): void {
  void workspace.service(Housekeeping).begin();
  showOthersRuns(workspace);
  // It must know of the runs that begin before any page looks at it.
  workspace.service(Wall);
}
