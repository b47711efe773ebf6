import type { RunEvent } from '../../model/run-event.ts';

type Detail = Record<string, unknown>;

export interface TimelineEntry extends Detail {
  ago_s: number;
  time: string;
  event: string;
}

const MAX_EVENTS = 400;
const FLOW_LINES = 12;

/** What the run has done lately, in the few events that a person would retell. */
export class Timeline {
  readonly #events: { event: RunEvent; detail: Detail }[] = [];

  /** @param evidence The file that shows the event, if one does. */
  add(event: RunEvent, evidence?: string): void {
    const detail = detailOf(event);
    if (!detail) return;
    this.#events.push({ event, detail: { ...detail, ...(evidence && { evidence }) } });
    if (this.#events.length > MAX_EVENTS) this.#events.shift();
  }

  /** The `windowMs` up to the run's time `t`. */
  before(t: number, windowMs: number): TimelineEntry[] {
    return this.#events
      .filter(({ event }) => event.t >= t - windowMs && event.t <= t)
      .map(({ event, detail }) => ({
        ago_s: Math.round((t - event.t) / 100) / 10,
        time: event.time,
        event: event.event,
        ...detail,
      }));
  }
}

/** The last entries as lines such as `-2.4s action node=Buy type=click ok=true`. */
export function recentFlow(entries: TimelineEntry[]): string[] {
  return entries
    .slice(-FLOW_LINES)
    .map(
      ({ ago_s, time: _time, event, ...detail }) =>
        `-${ago_s.toFixed(1)}s ${event} ${asPairs(detail)}`,
    );
}

/** On one line, whatever the values hold. */
export function asPairs(detail: Detail): string {
  const show = (value: unknown): string =>
    typeof value === 'string' && !/\p{Cc}/u.test(value) ? value : JSON.stringify(value);
  const given = Object.entries(detail).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `${name}=${show(value)}`).join(' ');
}

export function detailOf(event: RunEvent): Detail | undefined {
  switch (event.event) {
    case 'node_recognized':
      return { node: event.node, channel: event.hit.channel, score: event.hit.score };
    case 'action':
      return { node: event.node, type: event.type, ok: event.result.ok };
    case 'popup_dismissed':
      return { name: event.name, ok: event.ok, score: event.hit.score, center: event.hit.center };
    case 'back_fallback':
      return { candidates: event.candidates };
    case 'timeout_recovery':
      return { node: event.node, recovery: event.recovery };
    case 'bug_skip':
      return { node: event.node, target: event.target };
    case 'agent_handoff':
    case 'agent_resume':
      return { node: event.node };
    default:
      return undefined;
  }
}
