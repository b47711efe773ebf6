import { hasCode, PlayproofError } from '../base/errors.ts';
import { readText, writeAtomically } from '../base/files.ts';
import { JsonDocument } from '../model/json-document.ts';
import { formatProblem } from '../model/problem.ts';
import { caseMentionsIn, renameCase } from '../model/suite/case-mentions.ts';
import { prepareDraftEdits } from './sidecar.ts';
import type { SuiteFiles } from './suite-files.ts';
import type { SuiteStore } from './suite-store.ts';

interface Listing {
  suite: string;
  file: string;
  text: string;
}

/** The suites that list a task. Callers make changes through a `WriteQueue`. */
export class CaseUses {
  constructor(
    private readonly store: SuiteStore,
    private readonly files: SuiteFiles,
  ) {}

  async suitesListing(task: string): Promise<string[]> {
    return (await this.#listings(task)).map(({ suite }) => suite);
  }

  /** Refuses before anything is changed. Returns the writing, which gives the suites' files. */
  async prepareRename(task: string, to: string): Promise<() => Promise<string[]>> {
    const listings = await this.#listings(task);
    for (const { file, text } of listings) {
      const parsed = JsonDocument.parse(file, text);
      if (parsed instanceof JsonDocument) continue;
      const message = `A suite that lists this task must be mended first.\n${formatProblem(parsed)}`;
      throw new PlayproofError('invalid-file', message);
    }
    const edit = renameCase(task, to);
    const writeDrafts = await prepareDraftEdits([this.files.drafts], edit);
    return async () => {
      for (const { file, text } of listings) await writeAtomically(file, edit(text));
      await writeDrafts();
      return listings.map(({ file }) => file);
    };
  }

  async #listings(task: string): Promise<Listing[]> {
    const listings: Listing[] = [];
    for (const suite of this.store.names()) {
      const file = this.files.fileOf(suite);
      const text = await readText(file).catch((error: unknown) => {
        // One that cannot be read must not hold up a change to every task.
        if (hasCode(error, 'invalid-file')) return '';
        throw error;
      });
      if (caseMentionsIn(text, task).length > 0) listings.push({ suite, file, text });
    }
    return listings;
  }
}
