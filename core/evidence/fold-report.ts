import { countBySeverity, type Finding } from '../model/finding.ts';
import { countEvent, type NodeStats } from '../model/node-stats.ts';
import type { RunEvent } from '../model/run-event.ts';
import { REPORT_VERSION, type RunReport } from '../model/run-result.ts';

/** Builds `report.json` from a run's events, live or read back from its trace. */
export class ReportFold {
  readonly #stats = new Map<string, NodeStats>();
  readonly #findings = new Map<number, Finding>();
  readonly #report: Omit<RunReport, 'counts' | 'findings' | 'node_stats'> = {
    schema_version: REPORT_VERSION,
    run_id: '',
    task: '',
    device: '',
    started_at: '',
    finished_at: '',
    status: 'failed',
    error: 'The run was cut off before it finished.',
    handoff: null,
    steps: [],
    popups_dismissed: [],
    notices: [],
  };

  add(event: RunEvent): void {
    const report = this.#report;
    countEvent(this.#stats, event);
    if (event.event !== 'evidence') report.finished_at = event.time;

    switch (event.event) {
      case 'run_started': {
        const { run_id, task, device, time } = event;
        Object.assign(report, { run_id, task, device, started_at: time });
        break;
      }
      case 'node_recognized': {
        const { node, label, t, hit } = event;
        report.steps.push({ node, label, t, recognition: hit, results: [] });
        break;
      }
      case 'action':
        report.steps.at(-1)?.results.push(event.result);
        break;
      case 'popup_dismissed':
        report.popups_dismissed.push(event.name);
        break;
      case 'finding':
        this.#findings.set(event.finding.seq, event.finding);
        break;
      case 'evidence': {
        const finding = this.#findings.get(event.seq);
        const evidence = { ...finding?.evidence, ...event.evidence };
        if (finding) this.#findings.set(event.seq, { ...finding, evidence });
        break;
      }
      case 'notice':
        report.notices.push({ code: event.code, message: event.message, time: event.time });
        break;
      case 'run_finished': {
        const { status, error, cause, handoff } = event;
        Object.assign(report, { status, error, handoff }, cause && { cause });
        break;
      }
      default:
    }
  }

  report(): RunReport {
    const findings = [...this.#findings.values()];
    const node_stats = Object.fromEntries(this.#stats);
    return { ...this.#report, counts: countBySeverity(findings), findings, node_stats };
  }
}
