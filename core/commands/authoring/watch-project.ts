import { z } from 'zod';
import { Listeners } from '../../base/listeners.ts';
import { untilAborted } from '../../base/waiting.ts';
import { dayNameBefore } from '../../evidence/history/run-places.ts';
import { REPORT_FILE } from '../../evidence/run-folder.ts';
import { watchFolder } from '../../project/watch-folder.ts';
import { defineWatch } from '../command.ts';
import type { Service, Workspace } from '../workspace.ts';

type Change = 'tasks' | 'templates' | 'runs';

export interface ProjectUpdate {
  tasks: string[];
  /** Those of them that are recipes. */
  recipes: string[];
  suites: string[];
  /** Null in the first update. A change to a suite counts as one to the tasks. */
  changed: Change | null;
}

/** One set of file watchers, however many callers listen. */
class ProjectWatcher implements Service {
  readonly changes = new Listeners<Change>();
  readonly started: Promise<(() => Promise<void>)[]>;

  constructor({ project, findingsFolder }: Workspace) {
    const isVisible = (parts: string[]): boolean => !parts.some((part) => part.startsWith('.'));
    // Earlier days can hold thousands of runs, and get no new ones.
    const today = dayNameBefore(new Date(), 0);
    const leadsToNewReport = ([day = '', , , file = REPORT_FILE]: string[]): boolean =>
      day >= today && file === REPORT_FILE;

    const watched = [
      { change: 'tasks', folder: project.tasksFolder, wants: isVisible },
      { change: 'templates', folder: project.templatesFolder, wants: isVisible },
      { change: 'runs', folder: findingsFolder, wants: leadsToNewReport },
    ] as const;
    this.started = Promise.all(
      watched.map(({ change, ...where }) =>
        watchFolder({ ...where, onChange: () => this.changes.emit(change) }),
      ),
    );
  }

  async close(): Promise<void> {
    await Promise.all((await this.started).map((stop) => stop()));
  }
}

export const watchProject = defineWatch({
  summary:
    'Send the names of the tasks and suites, and again whenever they, templates or runs change.',
  input: z.strictObject({}),
  async watch(_, { workspace, signal }, send: (update: ProjectUpdate) => void) {
    const watcher = workspace.service(ProjectWatcher);
    await watcher.started;
    const tell = (changed: Change | null): void =>
      send({
        tasks: workspace.tasks.names(),
        recipes: workspace.tasks.recipeNames(),
        suites: workspace.suites.names(),
        changed,
      });
    const stopListening = watcher.changes.add(tell);
    try {
      tell(null);
      await untilAborted(signal);
    } finally {
      stopListening();
    }
  },
});
