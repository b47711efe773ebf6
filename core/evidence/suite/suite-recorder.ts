import { join } from 'node:path';
import type { Notice } from '../../model/run-event.ts';
import { conceal, STARS } from '../../model/secrets.ts';
import {
  type Attempt,
  SUITE_REPORT_VERSION,
  type SuiteOutcome,
  type SuiteReport,
  type SuiteResult,
  withPaths,
} from '../../model/suite/suite-result.ts';
import { isSecretName } from '../../model/task/parameters.ts';
import { portablePath } from '../../project/file-names.ts';
import { RunFiles } from '../recorder/run-files.ts';
import type { Locale } from '../report/words.ts';
import { createRunFolder, type RunFolder } from '../run-folder.ts';
import { lockRun } from '../run-lock.ts';
import { renderIndexPage } from './index-page.ts';
import { INDEX_FILE, SUITE_FILE, SUITE_SUFFIX } from './suite-folder.ts';

export interface SuiteRecorderOptions {
  findingsFolder: string;
  serial: string;
  locale: Locale;
  /** Those of all the cases. */
  secrets: string[];
  /** What tells two cases of one task apart, by their places in the suite. */
  caseNotes: string[];
  tell: (notice: Notice) => void;
}

/** Writes a suite's folder. No trouble with that changes how the suite ends. */
export class SuiteRecorder {
  readonly #files: RunFiles;

  private constructor(
    private readonly folder: RunFolder,
    private readonly options: SuiteRecorderOptions,
    /** Until then, retention leaves the folder alone. */
    readonly close: () => void,
  ) {
    this.#files = new RunFiles(folder.path, options.tell);
  }

  static async open(options: SuiteRecorderOptions): Promise<SuiteRecorder> {
    const folder = createRunFolder(
      options.findingsFolder,
      options.serial,
      new Date(),
      SUITE_SUFFIX,
    );
    return new SuiteRecorder(folder, options, await lockRun(folder.path));
  }

  get path(): string {
    return this.folder.path;
  }

  /** Replaces what was written before. */
  async write(outcome: SuiteOutcome): Promise<SuiteResult> {
    const report: SuiteReport = {
      schema_version: SUITE_REPORT_VERSION,
      suite_id: this.folder.runId,
      ...outcome,
      case_notes: this.options.caseNotes,
      cases: outcome.cases.map((attempt) =>
        fitToSend(attempt, this.folder.path, this.options.secrets),
      ),
    };
    const page = renderIndexPage(report, this.folder.path, this.options.locale);
    const report_html_path = await this.#write(INDEX_FILE, page);
    const report_path = await this.#write(SUITE_FILE, `${JSON.stringify(report, null, 2)}\n`);
    return { ...outcome, report_path, report_html_path };
  }

  async #write(name: string, content: string): Promise<string | null> {
    return (await this.#files.write(name, content)) ? join(this.folder.path, name) : null;
  }
}

/** With paths from `folder`, and no secret. The caller's own is in clear, since whoever takes over needs it so. */
export function fitToSend(attempt: Attempt, folder: string, secrets: string[]): Attempt {
  const { handoff } = attempt;
  return {
    ...withPaths(attempt, (path) => portablePath(folder, path)),
    handoff: handoff && { ...handoff, instruction: conceal(handoff.instruction, secrets) },
  };
}

export function describeParams(params: ReadonlyMap<string, string>, secrets: string[]): string {
  const shown = [...params].map(
    ([name, value]) => `${name}=${isSecretName(name) ? STARS : conceal(value, secrets)}`,
  );
  return shown.join(', ');
}
