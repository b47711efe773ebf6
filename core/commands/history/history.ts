import { RunIndex } from '../../evidence/history/run-index.ts';
import type { Workspace } from '../workspace.ts';

/** What the history commands share, so that a report is read only once. */
export class History {
  readonly index: RunIndex;

  constructor({ findingsFolder, outFolder }: Workspace) {
    this.index = new RunIndex(findingsFolder, outFolder);
  }
}
