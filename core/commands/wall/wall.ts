import { Listeners } from '../../base/listeners.ts';
import type { RunEvent } from '../../model/run-event.ts';
import type { Attempt } from '../../model/suite/suite-result.ts';
import { type Verdict, verdictOfCase } from '../../model/suite/suite-verdict.ts';
import type { Progress } from '../command.ts';
import { reportUrl } from '../runs/background-runs.ts';
import { Runs } from '../runs/runs.ts';
import type { TrackedRun } from '../runs/tracked-run.ts';
import type { Workspace } from '../workspace.ts';
import { changeBy, type DeviceActivity, verdictOfRun } from './device-activity.ts';

interface Place {
  /** The last run to have had the device. */
  run: TrackedRun;
  activity: DeviceActivity;
}

/** What every device is doing, whoever started it: a fold over the events of all runs. */
export class Wall {
  readonly updates = new Listeners<DeviceActivity>();
  readonly #places = new Map<string, Place>();

  constructor(private readonly workspace: Workspace) {
    workspace.service(Runs).begun.add((run) => {
      run.progress.add((progress) => this.#note(run, progress));
      void run.ended.then(() => this.#end(run));
    });
  }

  get activities(): DeviceActivity[] {
    return [...this.#places.values()].map(({ activity }) => activity);
  }

  /** Resolves once they have written their reports. A suite stops on all its devices. */
  async stop(devices: string[]): Promise<void> {
    const runs = devices.flatMap((device) => this.#places.get(device)?.run ?? []);
    for (const run of runs) run.stopper.abort();
    await Promise.all(runs.map((run) => run.ended));
  }

  #note(run: TrackedRun, progress: Progress): void {
    if (progress.kind === 'device-event') {
      this.#noteEvent(run, progress.device, progress.event);
    } else if (progress.kind === 'run-event') {
      const device = run.subject.device ?? run.serial;
      if (device !== undefined) this.#noteEvent(run, device, progress.event);
    } else if (progress.kind === 'suite-event' && progress.event.event === 'case_end') {
      this.#noteCase(run, progress.event.record);
    }
  }

  #noteEvent(run: TrackedRun, device: string, event: RunEvent): void {
    if (event.event === 'run_started' && this.#places.get(device)?.run !== run) {
      const { name, cases, by } = run.subject;
      const activity: DeviceActivity = {
        device_id: device,
        serial: event.device,
        by,
        suite: cases ? name : null,
        state: 'running',
        task: event.task,
        step: null,
        findings: {},
        last: null,
      };
      this.#places.set(device, { run, activity });
    }
    const place = this.#places.get(device);
    if (place?.run !== run) return;
    const change = changeBy(event, place.activity);
    if (change) this.#change(place, change);
  }

  #noteCase(run: TrackedRun, attempt: Attempt): void {
    const place = this.#placesOf(run).find(({ activity }) => activity.serial === attempt.device);
    if (place) this.#judge(place, verdictOfCase([attempt]), attempt.report_html_path);
  }

  #end(run: TrackedRun): void {
    const { result, subject } = run;
    for (const place of this.#placesOf(run)) {
      if (result && 'report' in result) {
        this.#judge(place, verdictOfRun(result), result.report.report_html_path);
      } else if (!subject.cases) {
        this.#judge(place, run.state === 'stopped' ? 'stopped' : 'failed', null);
      }
      this.#change(place, { state: 'ended', step: null });
    }
  }

  #placesOf(run: TrackedRun): Place[] {
    return [...this.#places.values()].filter((place) => place.run === run);
  }

  #judge(place: Place, verdict: Verdict, reportPath: string | null): void {
    const report_url = reportUrl(this.workspace, reportPath);
    this.#change(place, { last: { task: place.activity.task, verdict, report_url } });
  }

  #change(place: Place, fields: Partial<DeviceActivity>): void {
    place.activity = { ...place.activity, ...fields };
    this.updates.emit(place.activity);
  }
}
