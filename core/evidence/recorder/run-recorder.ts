import { localIsoTime } from '../../base/clock.ts';
import type { Config } from '../../model/config.ts';
import type { Notice, Question, RunEvent, RunEventBody } from '../../model/run-event.ts';
import type { Ending, RunReport, RunResult } from '../../model/run-result.ts';
import { TimelineFold } from '../../model/timeline/fold-timeline.ts';
import type { Frame } from '../../vision/frame.ts';
import { exportRun } from '../delivery/export-run.ts';
import { notifierProblems, notify } from '../delivery/notify.ts';
import { fingerprintOf } from '../fingerprint.ts';
import { ReportFold } from '../fold-report.ts';
import { logRun } from '../history/run-log.ts';
import { placeOf } from '../history/run-places.ts';
import { resultOf } from '../run-result.ts';
import { TIMELINE_FILE } from '../timeline/stored-timeline.ts';
import { TRACE_FILE } from '../trace-file.ts';
import { type OpenRun, openRun, type Outputs } from '../unfinished-runs.ts';
import { writeReports } from '../write-reports.ts';
import { EvidenceGatherer } from './evidence-gatherer.ts';
import type { FlightRecorder } from './flight-recorder.ts';
import { RunFiles } from './run-files.ts';
import { asPairs } from './timeline.ts';

export interface RecorderOptions {
  config: Config;
  outputs: Outputs;
  serial: string;
  /** Null where findings get no evidence. Its owner closes it after `seal`. */
  flight: FlightRecorder | null;
  /** Starred out of the log and the UI dump. Events come with that done. */
  secrets?: string[];
  /** The other values given for the task's parameters. */
  params?: Record<string, string>;
  /** A run that may stay open for weeks keeps only what its findings need. */
  isEndless?: boolean;
  /** Where a run with findings is zipped to. */
  exportFolder?: string;
  onEvent: (event: RunEvent) => void;
}

/** Writes one run's folder, and sends it on. No trouble with that changes how the run ends. */
export class RunRecorder {
  readonly #fold = new ReportFold();
  readonly #timeline = new TimelineFold();
  readonly #files: RunFiles;
  readonly #gatherer: EvidenceGatherer | null;
  #task = '';
  #startedAt = performance.now();

  private constructor(
    private readonly run: OpenRun,
    private readonly options: RecorderOptions,
  ) {
    const { flight, secrets = [] } = options;
    this.#files = new RunFiles(run.path, (notice) => this.#tell(notice));
    this.#gatherer =
      flight && new EvidenceGatherer(flight, this.#files, secrets, (body) => this.#emit(body));
  }

  /** Makes the run's folder. The first event to record is `run_started`. */
  static async open(options: RecorderOptions): Promise<RunRecorder> {
    return new RunRecorder(await openRun(options.outputs, options.serial), options);
  }

  get runId(): string {
    return this.run.runId;
  }

  /** From the findings folder, with `/`. */
  get folder(): string {
    return placeOf(this.run.path).join('/');
  }

  /** For a run that has files of its own to add. */
  get files(): RunFiles {
    return this.#files;
  }

  readonly record = (event: RunEvent, frame?: Frame, question?: Question): void => {
    if (event.event === 'finding') {
      event.finding.fingerprint = fingerprintOf(event.finding, this.#task);
    }
    this.#fold.add(event);
    this.#timeline.add(event);
    this.options.onEvent(event);
    this.#append(event);
    this.#gatherer?.note(event, frame, question);
    if (event.event === 'run_started') this.#begin(event.task);
  };

  /** Does other writing for the run. A failure is one of its notices. */
  async attempt(work: () => Promise<void>): Promise<void> {
    await this.#files.attempt(work);
  }

  /** For a run with no end in sight: reports what it has found so far. */
  async writeInterimReports(): Promise<void> {
    await this.#gatherer?.settled();
    const report: RunReport = { ...this.#fold.report(), status: 'completed', error: null };
    await writeReports(this.#files, report, this.options.config.locale);
  }

  /** After `run_finished`. It waits for the video's last seconds, unless `hurry` has aborted. */
  async seal(ending: Ending, hurry: AbortSignal): Promise<RunResult> {
    const { config, outputs } = this.options;
    await this.#finishGathering(hurry);
    await this.#files.write(TIMELINE_FILE, JSON.stringify(this.#timeline.timeline()));
    const paths = await writeReports(this.#files, this.#fold.report(), config.locale);
    // Without a report, it is logged when it is recovered.
    const isReported = paths.report_path !== null;
    if (isReported)
      await this.attempt(() => logRun(outputs.outFolder, this.#fold.report(), this.run.path));
    await this.run.close({ isReported });

    const export_path = config.findings.enabled ? await this.#deliver(paths.report_path) : null;
    return resultOf(this.#fold.report(), ending, { run_dir: this.run.path, ...paths, export_path });
  }

  #begin(task: string): void {
    this.#task = task;
    this.#startedAt = performance.now();
    const { config, params = {}, isEndless } = this.options;
    if (!isEndless) this.#gatherer?.begin(task, params);
    for (const message of notifierProblems(config))
      this.#tell({ code: 'notifier-skipped', message });
  }

  async #finishGathering(hurry: AbortSignal): Promise<void> {
    const stopWaiting = (): void => this.#gatherer?.hurry();
    if (hurry.aborted) stopWaiting();
    hurry.addEventListener('abort', stopWaiting);
    await this.#gatherer?.close();
    hurry.removeEventListener('abort', stopWaiting);
  }

  /** Returns the zip's path. */
  async #deliver(reportPath: string | null): Promise<string | null> {
    const { config, exportFolder } = this.options;
    const report = this.#fold.report();
    const zip =
      exportFolder !== undefined && report.findings.length > 0
        ? await this.#files.attempt(() => exportRun(this.run.path, report, exportFolder))
        : undefined;
    const exportPath = zip ?? null;
    const notices = await notify(config, { report, reportPath, exportPath });
    for (const notice of notices) this.#tell(notice);
    return exportPath;
  }

  #append(event: RunEvent): void {
    this.#files.appendLine(TRACE_FILE, JSON.stringify(event));
    if (!this.options.config.app.run_log) return;
    const { t: _t, time, event: name, ...detail } = event;
    this.#files.appendLine('run.log', `${time} ${name} ${asPairs(detail)}`);
  }

  #tell(notice: Notice): void {
    this.#emit({ event: 'notice', ...notice });
  }

  #emit(body: RunEventBody): void {
    const t = Math.round(performance.now() - this.#startedAt);
    this.record({ t, time: localIsoTime(new Date()), ...body });
  }
}
