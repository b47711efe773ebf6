import type { Workshop } from '../../repair/workshop.ts';
import type { Call } from '../command.ts';
import { filesOf } from '../confined-files.ts';
import { History } from '../history/history.ts';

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
