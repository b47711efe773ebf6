import { type Clock, localIsoTime } from '../base/clock.ts';
import type { Finding } from '../model/finding.ts';
import { countEvent, type NodeStats } from '../model/node-stats.ts';
import type { Question, RunEvent, RunEventBody } from '../model/run-event.ts';
import { concealInEvent } from '../model/secrets.ts';
import type { Frame } from '../vision/frame.ts';

/** Takes each event as it happens, with the frame that it is about where it has one. */
export type EventSink = (event: RunEvent, frame?: Frame, question?: Question) => void;

/** A time, and the node that the run had got to by then. */
export interface Moment {
  node: string | null;
  date: Date;
}

export type FindingDraft = Pick<
  Finding,
  'type' | 'severity' | 'message' | 'extra' | 'marks' | 'diagnoses'
> & {
  node?: string;
  /** When it happened, if that was before it could be reported. */
  moment?: Moment;
};

/** The engine's only output: it stamps events, and numbers findings. */
export class Journal {
  readonly stats = new Map<string, NodeStats>();
  /** The node entered last. A finding belongs to it unless it names another. */
  node: string | null = null;
  /** The nodes being awaited, or else the one being acted on. */
  busyWith: string[] = [];
  readonly #startedAt: number;
  #findings = 0;

  /** @param secrets Values that no event may show. The list grows, and its recorder may share it. */
  constructor(
    private readonly clock: Clock,
    private readonly sink: EventSink,
    readonly secrets: string[] = [],
  ) {
    this.#startedAt = clock.now();
  }

  emit(body: RunEventBody, frame?: Frame, question?: Question): void {
    countEvent(this.stats, body);
    if (body.event === 'wait_started') this.busyWith = body.candidates;
    if (body.event === 'node_recognized') this.busyWith = [body.node];
    const t = Math.round(this.clock.now() - this.#startedAt);
    const shown = concealInEvent(body, this.secrets);
    this.sink({ t, time: localIsoTime(this.clock.date()), ...shown }, frame, question);
  }

  keepSecret(values: string[] = []): void {
    this.secrets.push(...values.filter((value) => !this.secrets.includes(value)));
  }

  moment(): Moment {
    return { node: this.node, date: this.clock.date() };
  }

  finding(draft: FindingDraft, frame?: Frame): void {
    const {
      type,
      severity,
      node,
      message,
      extra,
      marks,
      diagnoses,
      moment = this.moment(),
    } = draft;
    const finding: Finding = {
      seq: ++this.#findings,
      type,
      severity,
      node: node ?? moment.node,
      message,
      time: localIsoTime(moment.date),
      evidence: {},
      ...(extra && { extra }),
      ...(marks?.length && { marks }),
      ...(diagnoses?.length && { diagnoses }),
    };
    this.emit({ event: 'finding', finding }, frame);
  }

  notice(code: string, message: string): void {
    this.emit({ event: 'notice', code, message });
  }
}
