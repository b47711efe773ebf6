import { systemClock } from '../../base/clock.ts';
import { unstoppable } from '../../base/waiting.ts';
import type { Device } from '../../device/device.ts';
import { COMPLETED } from '../../engine/endings.ts';
import { type FindingDraft, Journal } from '../../engine/journal.ts';
import type { FlightRecorder } from '../../evidence/recorder/flight-recorder.ts';
import { RunRecorder } from '../../evidence/recorder/run-recorder.ts';
import { SENTINEL_TASK } from '../../model/monitor.ts';
import { type RunEvent, TRACE_VERSION } from '../../model/run-event.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { Frame } from '../../vision/frame.ts';
import type { Workspace } from '../workspace.ts';

export interface Post {
  workspace: Workspace;
  device: Device;
  flight: FlightRecorder | null;
  onEvent: (event: RunEvent) => void;
}

const FACTS_PATIENCE_MS = 2000;
/** A game that crashes in a loop all night must not fill the disk. */
const MOST_FINDINGS = 200;

/** The ordinary run that holds a sentinel's findings. Its report is current after each. */
export class SentinelRun {
  count = 0;
  #app: string | undefined;
  #reported = Promise.resolve();

  private constructor(
    private readonly device: Device,
    private readonly recorder: RunRecorder,
    private readonly journal: Journal,
  ) {}

  static async open({ workspace, device, flight, onEvent }: Post): Promise<SentinelRun> {
    const { serial } = device;
    const recorder = await RunRecorder.open({
      config: workspace.project.config,
      outputs: workspace,
      serial,
      flight,
      isEndless: true,
      exportFolder: workspace.exportFolder,
      onEvent,
    });
    const journal = new Journal(systemClock, recorder.record);
    journal.emit({
      event: 'run_started',
      schema_version: TRACE_VERSION,
      run_id: recorder.runId,
      folder: recorder.folder,
      task: SENTINEL_TASK,
      device: serial,
    });
    const run = new SentinelRun(device, recorder, journal);
    run.#reported = run.#describeDevice();
    return run;
  }

  /** @param app The app that the finding is against, if any. The first names the run's build. */
  add(draft: FindingDraft, app: string | null, frame?: Frame): void {
    if (this.count === MOST_FINDINGS) return;
    this.journal.finding({ ...draft, extra: { ...draft.extra, source: SENTINEL_TASK } }, frame);
    const count = ++this.count;
    if (count === MOST_FINDINGS) {
      const message = `The sentinel has ${count} findings, and records no more. Restart the monitor.`;
      this.journal.notice('sentinel-full', message);
    }
    this.#reported = this.#reported.then(async () => {
      if (app !== null) await this.#identify(app);
      if (count === this.count) await this.recorder.writeInterimReports();
    });
  }

  async seal(): Promise<RunResult> {
    await this.#reported;
    this.journal.emit({ event: 'run_finished', ...COMPLETED });
    return this.recorder.seal(COMPLETED, unstoppable());
  }

  async #describeDevice(): Promise<void> {
    const facts = await this.device.facts.device(AbortSignal.timeout(FACTS_PATIENCE_MS));
    this.journal.emit({ event: 'device_described', facts });
  }

  async #identify(name: string): Promise<void> {
    if (this.#app !== undefined) return;
    this.#app = name;
    const app = await this.device.facts.app(name, AbortSignal.timeout(FACTS_PATIENCE_MS));
    this.journal.emit({ event: 'app_identified', app });
  }
}
