import { assertWithinReach, type Project } from '../project/project.ts';
import { ProjectAssets } from '../project/project-assets.ts';
import { SuiteStore } from '../project/suite-store.ts';
import { TaskStore } from '../project/task-store.ts';
import { type Call, isAgent } from './command.ts';
import type { Workspace } from './workspace.ts';

/**
 * The project's files as tools reach them. A user may name a task or an image anywhere on the
 * disk. Here, a name or a link that leads out of the project is refused.
 */
export class ConfinedFiles {
  readonly assets: ProjectAssets;
  readonly tasks: TaskStore;
  readonly suites: SuiteStore;
  readonly #project: Project;

  constructor(workspace: Workspace) {
    const project = { ...workspace.project, isConfined: true };
    this.#project = project;
    this.assets = new ProjectAssets(project);
    this.tasks = new TaskStore(project, this.assets);
    this.suites = new SuiteStore(project, this.tasks, this.assets);
  }

  /** For a file that is about to be written, which need not exist. */
  assertReaches(written: string, path: string): void {
    assertWithinReach(this.#project, written, path);
  }
}

/** The project's tasks and images, as far as this caller may reach. */
export function filesOf(call: Call): Pick<ConfinedFiles, 'tasks' | 'assets'> {
  return isAgent(call) ? call.workspace.service(ConfinedFiles) : call.workspace;
}
