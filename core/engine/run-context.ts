import type { Clock } from '../base/clock.ts';
import { hasCode, type PlayproofError } from '../base/errors.ts';
import type { Config } from '../model/config.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import type { Mark } from '../model/finding.ts';
import type { PluggedAction } from '../model/plugged-action.ts';
import type { ReplayMemory } from '../model/replay-cache.ts';
import type { Task } from '../model/task/task.ts';
import type { Frame } from '../vision/frame.ts';
import type { Recognizer } from '../vision/recognizer.ts';
import type { Journal, Moment } from './journal.ts';
import type { Phone } from './phone.ts';

/** What every part of the engine shares for the length of one run. */
export interface RunContext {
  /** Read it where it is needed: an edit during a pause replaces it. */
  task: Task;
  config: Config;
  phone: Phone;
  recognizer: Recognizer;
  /** Absent where the replay cache is off. */
  replay?: ReplayMemory;
  pluginActions?: ReadonlyMap<string, PluggedAction>;
  /** Replaces an app's data with one of the project's saves, where the caller may. */
  restoreSave?: (app: string, save: string, signal: AbortSignal) => Promise<void>;
  clock: Clock;
  journal: Journal;
  /** Aborts on a stop, and when the device is lost. */
  signal: AbortSignal;
}

/** A finding's request to leave the planned path. */
export interface Skip {
  kind: 'skip';
  target: string;
}

export interface Failure {
  kind: 'failure';
  error: string;
  /** The frame that shows it, and what to point out there. */
  frame?: Frame;
  marks?: Mark[];
  diagnoses?: Diagnosis[];
  /** When that frame showed, if the run has gone on since. */
  moment?: Moment;
}

/** A failure's message, led by the author's own reason where there is one. */
export function because(reason: string | undefined, error: string): string {
  return reason === undefined
    ? error
    : `${reason.trim().replace(/[^.!?。！？]$/u, '$&.')} ${error}`;
}

/** Of what several findings ask for, a skip wins: it has somewhere to go. */
export function strongestOf(effects: (Skip | Failure | undefined)[]): Skip | Failure | undefined {
  return effects.find((effect) => effect?.kind === 'skip') ?? effects.find(Boolean);
}

/** Whether an action's error is the task's or the game's doing, and so a result rather than an end. */
export function isActionFailure(error: unknown): error is PlayproofError {
  return hasCode(error, 'action-failed', 'bad-argument', 'refused');
}
