import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { localIsoTime } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import { writeAtomically, writeError } from '../base/files.ts';
import type { RunEvent, RunEventBody } from '../model/run-event.ts';
import type { RunReport, RunResult } from '../model/run-result.ts';
import type { Frame } from '../vision/frame.ts';
import { encodePng } from '../vision/image-file.ts';
import { fingerprintOf } from './fingerprint.ts';
import { ReportFold } from './fold-report.ts';
import { renderReportPage } from './report/page.ts';
import { safeName } from './run-folder.ts';

/** Writes one run's folder. No trouble with a file changes how the run ends. */
export class RunRecorder {
  readonly #fold = new ReportFold();
  readonly #startedAt = performance.now();
  #saving: Promise<unknown> = Promise.resolve();
  #task = '';
  #popups = 0;
  #traceIsBroken = false;

  constructor(
    private readonly folder: string,
    private readonly options: { keepFrames: boolean; onEvent: (event: RunEvent) => void },
  ) {}

  readonly record = (event: RunEvent, frame?: Frame): void => {
    if (event.event === 'run_started') this.#task = event.task;
    if (event.event === 'finding')
      event.finding.fingerprint = fingerprintOf(event.finding, this.#task);
    this.#fold.add(event);
    this.options.onEvent(event);
    this.#appendToTrace(event);
    if (!frame || event.event === 'node_recognized' || !this.options.keepFrames) return;
    // In the background and in turn, so that evidence never holds the run up.
    this.#saving = this.#saving.then(() => this.#tolerate(() => this.#saveFrame(event, frame)));
  };

  /** Writes the reports, once the evidence is on disk. */
  async seal(): Promise<RunResult> {
    await this.#saving;
    const page = await renderReportPage(this.#fold.report(), this.folder);
    const htmlPath = await this.#tolerate(() => this.#write('report.html', page));
    const json = `${JSON.stringify(this.#fold.report(), null, 2)}\n`;
    const jsonPath = await this.#tolerate(() => this.#write('report.json', json));
    return this.#resultOf(this.#fold.report(), jsonPath, htmlPath);
  }

  #resultOf(report: RunReport, jsonPath: string | null, htmlPath: string | null): RunResult {
    const { schema_version: _version, counts, ...outcome } = report;
    const findings = report.findings.map((finding) => {
      const { screenshot } = finding.evidence;
      return {
        ...finding,
        evidence: screenshot ? { screenshot: join(this.folder, screenshot) } : {},
      };
    });
    return {
      ...outcome,
      status: report.status === 'interrupted' ? 'failed' : report.status,
      ok: report.status === 'completed',
      findings,
      report: {
        counts,
        run_dir: this.folder,
        report_path: jsonPath,
        report_html_path: htmlPath,
        export_path: null,
      },
    };
  }

  /** Written at once, so that a run that is killed loses nothing. */
  #appendToTrace(event: RunEvent): void {
    if (this.#traceIsBroken) return;
    const path = join(this.folder, 'trace.jsonl');
    try {
      appendFileSync(path, `${JSON.stringify(event)}\n`);
    } catch (cause) {
      this.#traceIsBroken = true;
      this.#tellOf(writeError(path, cause));
    }
  }

  async #saveFrame(event: RunEvent, frame: Frame): Promise<void> {
    const png = await encodePng(frame);
    if (event.event === 'finding') {
      const { seq, type } = event.finding;
      const screenshot = `${twoDigits(seq)}_${type}.png`;
      await this.#write(screenshot, png);
      this.#emit({ event: 'evidence', seq, evidence: { screenshot } });
    } else if (event.event === 'popup_dismissed') {
      await this.#write(`popup_${twoDigits(++this.#popups)}_${safeName(event.name)}.png`, png);
    }
  }

  async #write(name: string, content: string | Buffer): Promise<string> {
    const path = join(this.folder, name);
    await writeAtomically(path, content);
    return path;
  }

  async #tolerate<T>(work: () => Promise<T>): Promise<T | null> {
    try {
      return await work();
    } catch (error) {
      this.#tellOf(error);
      return null;
    }
  }

  #tellOf(error: unknown): void {
    this.#emit({ event: 'notice', code: 'evidence-lost', message: messageOf(error) });
  }

  #emit(body: RunEventBody): void {
    const t = Math.round(performance.now() - this.#startedAt);
    this.record({ t, time: localIsoTime(new Date()), ...body });
  }
}

function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}
