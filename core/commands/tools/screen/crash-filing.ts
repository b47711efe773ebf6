import type { Listeners } from '../../../base/listeners.ts';
import type { Incident } from '../../../device/logcat/incidents.ts';
import type { LogEntry } from '../../../device/logcat/log-line.ts';
import type { FindingDraft } from '../../../engine/journal.ts';
import { FlightRecorder } from '../../../evidence/recorder/flight-recorder.ts';
import { reportedAround } from '../../monitor/reported-incidents.ts';
import { SentinelRun } from '../../monitor/sentinel-run.ts';
import type { Seat } from '../seat.ts';

/** A game that crashes in a loop must not fill the disk. */
const MOST_REPORTS = 50;

/** Gives each crash that an agent meets a report of its own, with the frame, video and log. */
export class CrashFiling {
  readonly #flight: FlightRecorder | null;
  #count = 0;

  constructor(
    private readonly seat: Seat,
    entries: Listeners<LogEntry>,
  ) {
    const { isDryRun, project } = seat.workspace;
    const { findings } = project.config;
    const isOn = findings.enabled && findings.logcat && !isDryRun;
    this.#flight = isOn ? new FlightRecorder(seat.open, entries, findings) : null;
  }

  /** Returns the report's path. There is none where a run or the monitor has filed the crash. */
  async file(
    incident: Incident,
    finding: FindingDraft,
    app: string | null,
  ): Promise<string | undefined> {
    const { workspace, open, notices } = this.seat;
    const { device } = open;
    if (!this.#flight || this.#count === MOST_REPORTS) return undefined;
    const isReported = await reportedAround(Date.now(), workspace, device.serial);
    if (isReported(incident)) return undefined;

    this.#count++;
    const run = await SentinelRun.open({
      workspace,
      device,
      flight: this.#flight,
      onEvent: (event) => {
        if (event.event === 'notice') notices.emit(event);
      },
    });
    run.add(finding, app);
    const { report } = await run.seal();
    return report.report_html_path ?? report.report_path ?? undefined;
  }

  close(): void {
    this.#flight?.close();
  }
}
