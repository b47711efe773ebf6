import type { Workshop } from '../../repair/workshop.ts';
import { type Call, isAgent } from '../command.ts';
import { History } from '../history/history.ts';
import { ConfinedFiles } from '../tools/confined-files.ts';

/** The project's tasks and images, as far as this caller may reach. */
export function filesOf(call: Call): Pick<ConfinedFiles, 'tasks' | 'assets'> {
  return isAgent(call) ? call.workspace.service(ConfinedFiles) : call.workspace;
}

export function workshopOf(call: Call): Workshop {
  const { workspace, signal } = call;
  const { tasks, assets } = filesOf(call);
  return {
    tasks,
    assets,
    workers: workspace.workers,
    index: workspace.service(History).index,
    signal,
  };
}
