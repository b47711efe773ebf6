import { countBySeverity, type Finding, type Gathered, gatheredSchema } from '../model/finding.ts';
import { countersOf, countEvent, type NodeStats } from '../model/node-stats.ts';
import type { RunEvent } from '../model/run-event.ts';
import { REPORT_VERSION, type RunReport } from '../model/run-result.ts';
import { extendMap } from '../model/screen-map.ts';
import { VitalsSeries } from '../model/vitals-series.ts';

/** A wait can also be cut short by a watchdog or the step limit, through no fault of its nodes. */
const TIMED_OUT = 'Recognition timeout';

/** Builds `report.json` from a run's events, live or read back from its trace. */
export class ReportFold {
  readonly #stats = new Map<string, NodeStats>();
  readonly #findings = new Map<number, Finding>();
  readonly #vitals = new VitalsSeries();
  readonly #report: Omit<RunReport, 'counts' | 'findings' | 'node_stats'> = {
    schema_version: REPORT_VERSION,
    run_id: '',
    task: '',
    device: '',
    device_facts: null,
    app: null,
    started_at: '',
    finished_at: '',
    status: 'interrupted',
    error:
      'The run was cut off before it finished: Playproof was killed, or its computer went down.',
    handoff: null,
    steps: [],
    popups_dismissed: [],
    vitals: [],
    budgets: {},
    notices: [],
  };

  #sinceLastStep: string[] = [];
  /** The nodes of the last wait. */
  #awaited: string[] = [];

  add(event: RunEvent): void {
    const report = this.#report;
    countEvent(this.#stats, event);
    if (report.status === 'interrupted') report.finished_at = event.time;

    switch (event.event) {
      case 'run_started': {
        const { run_id, task, device, time, budgets = {} } = event;
        Object.assign(report, { run_id, task, device, started_at: time, budgets });
        break;
      }
      case 'device_described':
        report.device_facts = event.facts;
        break;
      case 'app_identified':
        report.app = event.app;
        break;
      case 'vitals':
        this.#vitals.add({ t: event.t, ...event.sample });
        report.vitals = this.#vitals.samples;
        break;
      case 'wait_started':
        this.#awaited = event.candidates;
        break;
      case 'node_recognized': {
        const { node, label, t, hit, does, restarts } = event;
        const preceded_by = this.#sinceLastStep.splice(0);
        const step = { node, label, t, recognition: hit, results: [], does, preceded_by };
        report.steps.push(restarts ? { ...step, restarts } : step);
        break;
      }
      case 'thumbnail': {
        const step = report.steps[event.step];
        if (step) step.thumbnail = event.file;
        break;
      }
      case 'action': {
        const step = report.steps.at(-1);
        step?.results.push(event.result);
        if (step && event.point) step.tap = event.point;
        break;
      }
      case 'popup_dismissed':
        report.popups_dismissed.push(event.name);
        this.#sinceLastStep.push(`Close "${event.name}". ${event.does}`);
        break;
      case 'back_fallback':
        this.#sinceLastStep.push('Press Back');
        break;
      case 'finding':
        this.#findings.set(event.finding.seq, event.finding);
        break;
      case 'evidence': {
        const finding = this.#findings.get(event.seq);
        if (finding) this.#findings.set(event.seq, withGathered(finding, event));
        break;
      }
      case 'mapped':
        report.map = extendMap(report.map, event);
        break;
      case 'notice':
        report.notices.push({ code: event.code, message: event.message, time: event.time });
        break;
      case 'run_finished': {
        const { status, error, cause, handoff } = event;
        Object.assign(report, { status, error, handoff }, cause && { cause });
        if (!cause && error?.startsWith(TIMED_OUT)) {
          for (const node of this.#awaited) countersOf(this.#stats, node).failed_waits++;
        }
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

function withGathered(finding: Finding, event: Gathered): Finding {
  const { evidence, evidence_notes: notes, ...rest } = gatheredSchema.parse(event);
  return {
    ...finding,
    ...rest,
    evidence: { ...finding.evidence, ...evidence },
    ...(notes && { evidence_notes: { ...finding.evidence_notes, ...notes } }),
  };
}
