import { join } from 'node:path';
import { MemoryStore } from '../../../agent/learning/memory-store.ts';
import { confine } from '../../../base/confine.ts';
import { defaultOutFolder, type Service, type Workspace } from '../../workspace.ts';

/** The project's `memory/`. With `--out`, that is only read, and changes go to a copy there. */
export class Memories extends MemoryStore implements Service {
  /** Why the last effect could not be noted. It is told with the next description. */
  trouble: string | undefined;

  readonly #root: string;

  constructor({ project, outFolder }: Workspace) {
    const own = join(project.root, 'memory');
    const isRedirected = outFolder !== defaultOutFolder(project);
    super(isRedirected ? join(outFolder, 'memory') : own, own);
    this.#root = project.root;
  }

  override pathOf(app: string): string {
    confine(this.#root, 'memory');
    return super.pathOf(app);
  }

  close(): Promise<void> {
    return this.drained();
  }
}
