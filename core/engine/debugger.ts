import type { Clock } from '../base/clock.ts';
import { PlayproofError } from '../base/errors.ts';
import { Listeners } from '../base/listeners.ts';
import { Pulse } from '../base/waiting.ts';
import type { Pause } from '../model/run-event.ts';
import type { Task } from '../model/task/task.ts';

export interface Resumption {
  /** Do one node, and pause again at the next. */
  step: boolean;
  /** The task as it is now, where it has been edited. */
  task?: Task;
}

interface Hold {
  pause: Pause;
  since: number;
  objectionTo(task: Task): string | undefined;
  resumption?: Resumption;
}

/** The controls of one run: its owner sets them, and the engine stops by them. */
export class Debugger {
  /** Fires when a pause is asked for, begins or ends, and when an edited task has been taken up. */
  readonly changes = new Listeners();
  breakpoints: ReadonlySet<string>;
  isPauseRequested = false;
  isStepping = false;
  /** In the pauses that have ended. */
  pausedMs = 0;
  #hold: Hold | undefined;
  readonly #resumed: Pulse;

  constructor(
    private readonly clock: Clock,
    breakpoints: Iterable<string> = [],
  ) {
    this.breakpoints = new Set(breakpoints);
    this.#resumed = new Pulse(clock);
  }

  /** Where the run stands, while it is paused. */
  get pause(): Pause | undefined {
    return this.#hold?.resumption ? undefined : this.#hold?.pause;
  }

  /** An action that has begun is finished first. */
  requestPause(): void {
    if (this.pause) return;
    this.isPauseRequested = true;
    this.changes.emit();
  }

  /** Throws, and stays paused, where the run could not go on in the edited task. */
  resume(resumption: Resumption): void {
    const hold = this.#hold;
    if (!hold || !this.pause) throw new PlayproofError('bad-argument', 'The run is not paused.');
    const objection = resumption.task && hold.objectionTo(resumption.task);
    if (objection) {
      const remedy = 'Undo that edit, or stop the run and start it again from a step.';
      throw new PlayproofError('bad-argument', `${objection} ${remedy}`);
    }
    hold.resumption = resumption;
    this.#resumed.fire();
  }

  /** For the engine. `announce` is called once `resume` will be heard. */
  async hold(
    { announce, ...terms }: Pick<Hold, 'pause' | 'objectionTo'> & { announce: () => void },
    signal: AbortSignal,
  ): Promise<Resumption & { pausedMs: number }> {
    const hold: Hold = { ...terms, since: this.clock.now() };
    this.#hold = hold;
    this.isPauseRequested = false;
    this.changes.emit();
    try {
      announce();
      await this.#resumed.until(() => hold.resumption !== undefined, Infinity, signal);
      this.isStepping = hold.resumption?.step ?? false;
      return { step: false, ...hold.resumption, pausedMs: this.clock.now() - hold.since };
    } finally {
      this.pausedMs += this.clock.now() - hold.since;
      this.#hold = undefined;
      this.changes.emit();
    }
  }
}
