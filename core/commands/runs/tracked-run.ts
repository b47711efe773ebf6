import { randomBytes } from 'node:crypto';
import { messageOf } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import type { Debugger } from '../../engine/debugger.ts';
import { detailOf } from '../../evidence/recorder/timeline.ts';
import { type Pause, pauseSchema, type RunEvent } from '../../model/run-event.ts';
import type { RunResult } from '../../model/run-result.ts';
import type { SuiteEvent, SuiteResult } from '../../model/suite/suite-result.ts';
import type { Task } from '../../model/task/task.ts';
import type { Call, Caller, Progress } from '../command.ts';

const RECENT_EVENTS = 10;

/** The means to debug a task's run. */
export interface DebugSession {
  debug: Debugger;
  /** As it is being played. */
  task: Task;
  /** As its files are now. It refuses what the run's starter, or this caller, could not have started. */
  reload(call: Call): Promise<Task>;
}

/** The several devices of a suite. */
export interface DevicePool {
  size: number;
  /** Each plays every case. */
  each: boolean;
}

export interface Subject {
  name: string;
  /** A suite's. */
  cases?: string[];
  pool?: DevicePool;
  /** A task's. */
  session?: DebugSession;
  /** As it was asked for. */
  device: string | undefined;
  by: Caller['via'];
}

export type Result = RunResult | SuiteResult;
export type State = 'running' | 'done' | 'agent_required' | 'error' | 'stopped';

const STATES: Record<Result['status'], State> = {
  completed: 'done',
  done: 'done',
  agent_required: 'agent_required',
  stopped: 'stopped',
  failed: 'error',
  aborted: 'error',
  device_problem: 'error',
  unfinished: 'error',
};

/** A task or a suite under way, folded from its events, for those who did not start it. */
export class TrackedRun {
  readonly progress = new Listeners<Progress>();
  readonly stopper = new AbortController();
  /** A task takes that of its report, once it has begun. */
  id = `suite_${randomBytes(4).toString('hex')}`;
  serial: string | undefined;
  state: State = 'running';
  result: Result | undefined;
  error: string | undefined;
  node: string | null = null;
  steps = 0;
  recent: { time: string; event: string; detail: object }[] = [];
  currentCase: { name: string; index: number } | undefined;
  casesDone = 0;
  /** It never rejects. */
  ended: Promise<void> = Promise.resolve();
  readonly #startedAt = performance.now();
  #endedAt: number | undefined;
  #lastPause: Pause | undefined;

  constructor(readonly subject: Subject) {}

  get elapsedMs(): number {
    return (this.#endedAt ?? performance.now()) - this.#startedAt;
  }

  /** From its event, in which secrets are starred out. */
  get pause(): Pause | undefined {
    return this.subject.session?.debug.pause && this.#lastPause;
  }

  note(progress: Progress): void {
    if (progress.kind === 'run-event') this.#noteRunEvent(progress.event);
    if (progress.kind === 'suite-event') this.#noteSuiteEvent(progress.event);
  }

  endWith(outcome: Promise<Result>): void {
    const succeed = (result: Result): void => {
      this.result = result;
      this.state = STATES[result.status];
      if (this.state === 'error') this.error = errorOf(result);
    };
    const fail = (error: unknown): void => {
      this.state = this.stopper.signal.aborted ? 'stopped' : 'error';
      this.error = messageOf(error);
    };
    this.ended = outcome.then(succeed, fail).then(() => {
      this.#endedAt = performance.now();
    });
  }

  #noteRunEvent(event: RunEvent): void {
    if (event.event === 'run_started') {
      this.serial = event.device;
      if (!this.subject.cases) this.id = event.run_id;
    } else if (event.event === 'node_recognized') {
      this.node = event.node;
      this.steps++;
    } else if (event.event === 'paused') {
      this.#lastPause = pauseSchema.parse(event);
    }
    const detail = event.event === 'finding' ? { message: event.finding.message } : detailOf(event);
    if (!detail) return;
    const entry = { time: event.time, event: event.event, detail };
    this.recent = [...this.recent.slice(1 - RECENT_EVENTS), entry];
  }

  #noteSuiteEvent(event: SuiteEvent): void {
    if (event.event === 'case_start') this.currentCase = { name: event.case, index: event.index };
    if (event.event === 'case_end' && !event.will_retry) this.casesDone++;
  }
}

function errorOf(result: Result): string {
  if (!('cases' in result)) return result.error ?? 'The run failed.';
  const last = result.cases.findLast(({ error }) => error !== null);
  return `The suite did not reach its end (${result.status}). ${last?.error ?? ''}`.trim();
}
