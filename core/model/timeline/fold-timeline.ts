import type { Finding, Gathered } from '../finding.ts';
import type { RunEvent } from '../run-event.ts';
import { describeHit } from '../sighting.ts';
import { VitalsSeries } from '../vitals-series.ts';
import { type Moment, type Timeline, TIMELINE_VERSION } from './timeline.ts';

/** More than a chart has pixels for. */
const MOST_VITALS = 600;

type Draft = Omit<Moment, 't'>;

/** Builds a timeline from a run's events, as they happen or from its trace. */
export class TimelineFold {
  readonly #vitals = new VitalsSeries(MOST_VITALS);
  readonly #timeline: Timeline = {
    schema_version: TIMELINE_VERSION,
    run_id: '',
    task: '',
    device: '',
    screen: null,
    folder: '',
    started_at: '',
    duration_ms: 0,
    ending: null,
    moments: [],
    vitals: [],
    clips: [],
  };

  /** Where each step and each finding is among the moments, for the files that follow them. */
  readonly #steps: number[] = [];
  readonly #findings = new Map<number, number>();
  #awaited: string[] = [];

  add(event: RunEvent): void {
    const timeline = this.#timeline;
    if (!timeline.ending) timeline.duration_ms = Math.max(timeline.duration_ms, event.t);
    const draft = this.#momentOf(event);
    if (draft) timeline.moments.push({ t: Math.min(event.t, timeline.duration_ms), ...draft });
    const last = timeline.moments.length - 1;

    switch (event.event) {
      case 'run_started': {
        const { run_id, task, task_version, device, folder = '', time } = event;
        Object.assign(timeline, { run_id, task, task_version, device, folder, started_at: time });
        break;
      }
      case 'device_described':
        timeline.screen = event.facts.screen;
        break;
      case 'vitals':
        this.#vitals.add({ t: event.t, ...event.sample });
        break;
      case 'wait_started':
        this.#awaited = event.candidates;
        break;
      case 'node_recognized':
        this.#steps.push(last);
        this.#awaited = [];
        break;
      case 'action':
        if (event.point) this.#amend(this.#steps.at(-1), { tap: event.point });
        break;
      case 'thumbnail':
        this.#amend(this.#steps[event.step], { picture: event.file });
        break;
      case 'step_frame': {
        // It follows the step's thumbnail.
        const index = this.#steps[event.step];
        this.#amend(index, {
          picture: event.file,
          thumbnail: timeline.moments[index ?? -1]?.picture,
        });
        break;
      }
      case 'finding':
        this.#findings.set(event.finding.seq, last);
        this.#addEvidence(last, event.finding);
        break;
      case 'evidence':
        this.#addEvidence(this.#findings.get(event.seq), event);
        break;
      case 'footage':
        timeline.clips.push({ file: event.file, from: event.from, to: event.to });
        break;
      case 'resumed':
        timeline.task_version = event.task_version ?? timeline.task_version;
        break;
      case 'run_finished': {
        const { status, error, cause, handoff } = event;
        timeline.ending = { status, error, handoff, ...(cause && { cause }) };
        break;
      }
      default:
    }
  }

  /** Later events leave it as it is. */
  timeline(): Timeline {
    const { moments, clips } = this.#timeline;
    const vitals = [...this.#vitals.samples];
    return { ...this.#timeline, moments: [...moments], clips: [...clips], vitals };
  }

  #amend(index: number | undefined, more: Partial<Moment>): void {
    const { moments } = this.#timeline;
    const moment = moments[index ?? -1];
    if (index !== undefined && moment) moments[index] = { ...moment, ...more };
  }

  #addEvidence(index: number | undefined, { evidence, video_spans = [] }: Gathered): void {
    const { moments, clips } = this.#timeline;
    const moment = moments[index ?? -1];
    if (!moment) return;
    if (evidence.screenshot) this.#amend(index, { picture: evidence.screenshot });
    const at = moment.at ?? moment.t;
    for (const [place, [from, to]] of video_spans.entries()) {
      const file = evidence.video?.[place];
      // Findings that come close together share a file.
      if (file === undefined || clips.some((clip) => clip.file === file)) continue;
      clips.push({ file, from: Math.round(at + from * 1000), to: Math.round(at + to * 1000) });
    }
  }

  #momentOf(event: RunEvent): Draft | undefined {
    switch (event.event) {
      case 'node_recognized': {
        const { node, label, hit } = event;
        const marks = hit.bbox && [{ kind: 'found' as const, box: hit.bbox, label: '' }];
        return { kind: 'step', node, text: label, detail: describeHit(hit), marks };
      }
      case 'action':
        if (event.result.ok) return undefined;
        return { kind: 'action_failed', node: event.node, text: event.result.stderr };
      case 'popup_dismissed':
        return { kind: event.ok ? 'popup' : 'popup_stuck', node: null, text: event.name };
      case 'back_fallback':
        return { kind: 'back', node: event.candidates[0] ?? null, text: '' };
      case 'timeout_recovery':
        return { kind: 'recovery', node: event.node, text: event.recovery };
      case 'bug_skip':
        return { kind: 'skip', node: event.target, text: event.target };
      case 'agent_handoff':
        return { kind: 'handoff', node: event.node, text: '' };
      case 'agent_resume':
        return { kind: 'resume', node: event.node, text: '' };
      case 'paused': {
        const { node, awaiting, diagnoses } = event;
        return { kind: 'pause', node: node ?? awaiting[0] ?? null, text: '', diagnoses };
      }
      case 'notice':
        return { kind: 'notice', node: null, text: event.message };
      case 'finding':
        return this.#findingMoment(event.finding, event);
      default:
        return undefined;
    }
  }

  #findingMoment(finding: Finding, { t, time }: RunEvent): Draft {
    const { seq, type, severity, message, marks, diagnoses } = finding;
    const endsWait = type === 'task_failure' || type === 'unknown_popup_backoff';
    const node = diagnoses?.[0]?.node ?? (endsWait ? this.#awaited[0] : undefined) ?? finding.node;
    const lagMs = Date.parse(time) - Date.parse(finding.time);
    return {
      kind: 'finding',
      node,
      text: message,
      finding: { seq, type, severity },
      marks,
      diagnoses,
      ...(lagMs > 0 && { at: Math.max(0, t - lagMs) }),
    };
  }
}
