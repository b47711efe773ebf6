import { formatBox } from '../../../core/model/geometry.ts';
import type { RunEvent } from '../../../core/model/run-event.ts';
import { describeHit } from '../../../core/model/sighting.ts';
import { plain, type Terminal } from '../terminal.ts';

const LABEL_WIDTH = 4;
/** The label and the name share a column, so that a long label does not push the details along. */
const TITLE_WIDTH = 28;
/** The time and the mark, with their spaces and the one after the title. */
const PREFIX_WIDTH = 10;

type Step = Extract<RunEvent, { event: 'node_recognized' }>;

export function clockOf({ t }: RunEvent): string {
  return `${(t / 1000).toFixed(1)}s`.padStart(6);
}

/** Holds a step's line back until its action has a result, so that its mark is true. */
export class StepLines {
  #step: Step | undefined;
  #shownAs: 'nothing' | 'done' | 'failed' = 'nothing';

  constructor(private readonly terminal: Terminal) {}

  /** Call it before anything else is shown of the event. */
  follow(event: RunEvent): void {
    const { green, red, dim } = this.terminal.colors;
    switch (event.event) {
      case 'node_recognized':
        this.#settle(green('✓'));
        this.#step = event;
        this.#shownAs = 'nothing';
        // A step that only looks has no action to wait for.
        if (event.does === '') return this.#settle(green('✓'));
        return this.terminal.status(`${clockOf(event)} … ${titleOf(event)} ${event.does}`);
      case 'action':
        return event.result.ok ? this.#settle(green('✓')) : this.#fail(event.result.stderr);
      case 'finding':
        // Others may come before the action, which can still fail.
        return event.finding.type === 'task_failure' ? this.#settle(red('✗')) : undefined;
      case 'agent_handoff':
      case 'wait_started':
        return this.#settle(green('✓'));
      case 'bug_skip':
        return this.#settle(dim('·'));
      case 'run_finished':
        return this.#settle(event.status === 'completed' ? green('✓') : dim('·'));
      default:
    }
  }

  #settle(mark: string): void {
    if (!this.#step || this.#shownAs !== 'nothing') return;
    const { hit } = this.#step;
    const place = hit.center ? ` at ${formatBox(hit.center)}` : '';
    this.#show(this.#step, mark, describeHit(hit) + place);
    this.#shownAs = 'done';
  }

  /** A repeated action may fail after its tick, and then gets a second line. */
  #fail(reason: string): void {
    if (!this.#step || this.#shownAs === 'failed') return;
    this.#show(this.#step, this.terminal.colors.red('✗'), reason.replaceAll('\n', ' '));
    this.#shownAs = 'failed';
  }

  #show(step: Step, mark: string, detail: string): void {
    const { dim } = this.terminal.colors;
    const title = titleOf(step);
    const label = dim(step.label) + title.slice(step.label.length);
    const fitted = this.terminal.fit(plain(detail), PREFIX_WIDTH + title.length);
    this.terminal.say(`${dim(clockOf(step))} ${mark} ${label} ${dim(fitted)}`);
  }
}

function titleOf({ label, node }: Step): string {
  return `${label.padEnd(LABEL_WIDTH)} ${plain(node)} `.padEnd(TITLE_WIDTH);
}
