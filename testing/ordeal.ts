import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/base/errors.ts';
import { invoke } from '../core/commands/gate.ts';
import type { RunResult } from '../core/model/run-result.ts';
import type { InputRecord, SimulatorEvent } from '../simulator/events.ts';
import { openShelf, type Shelf, type ShelvedPhone } from './shelf.ts';
import { act, ALWAYS, NONE, TAP, taskOf, text } from './task-parts.ts';

// One run of a short task with a fault, a crash or both, and the judging of what it reports.

export const NIGHT_FAULTS = [
  'disconnect',
  'unauthorized',
  'adb-restart',
  'stream-stall',
  'stream-corrupt',
  'no-scrcpy',
  'slow-link',
  'rotate',
  'dump-fails',
  'logcat-flood',
  'input-denied',
  'locked',
] as const;
export type NightFault = (typeof NIGHT_FAULTS)[number];

/** A phone has these before the run begins, and they must not end it. The others befall it on the way. */
export const LASTING_FAULTS: NightFault[] = [
  'no-scrcpy',
  'slow-link',
  'dump-fails',
  'logcat-flood',
];

export interface Ordeal {
  fault?: NightFault;
  /** The fault comes this long after that tap, counted from 1. At tap 0 it is there from the start. */
  tap: number;
  delayMs?: number;
  /** A cable is plugged in again, or a prompt accepted, after this long. */
  mendedAfterMs?: number;
  /** The game crashes on this tap. */
  crashAtTap?: number;
}

export interface Outcome {
  /** Absent where the run hung or was refused. */
  result?: RunResult;
  /** Every promise that it broke. */
  wrongs: string[];
}

export const TAPS = 4;

const GAME = 'dev.playproof.lanternisle';
const HANG_MS = 90_000;
/** The longest that a strike goes on by itself. */
const STRIKE_MS = 3200;
const WAIT = { timeout_ms: 5000 };

const template = (name: string, roi: number[]): object => ({
  type: 'template',
  template: name,
  roi,
});
const CONFIRM = template('confirm', [160, 700, 560, 1000]);

const TASK = taskOf(
  {
    Launch: {
      recognition: ALWAYS,
      action: {
        type: 'custom',
        name: 'launch_app',
        params: { package: GAME, force_stop: true, settle_ms: 0 },
      },
      next: ['Tick'],
    },
    Tick: {
      recognition: template('checkbox-empty', [80, 620, 260, 820]),
      action: TAP,
      next: ['Accept'],
    },
    Accept: {
      recognition: template('accept', [100, 700, 620, 1100]),
      action: TAP,
      next: ['Field'],
      ...WAIT,
    },
    Field: {
      recognition: {
        type: 'or',
        any_of: [
          { type: 'ui_text', expected: 'Tap to type' },
          text('Tap to type', { roi: [100, 600, 620, 740] }),
        ],
      },
      action: TAP,
      next: ['Type'],
      ...WAIT,
    },
    Type: act('input_text', { text: 'Juniper' }, { next: ['Confirm'] }),
    Confirm: { recognition: CONFIRM, action: TAP, next: ['Lobby'], ...WAIT },
    Lobby: { recognition: text('Collect', { roi: [200, 730, 520, 880] }), action: NONE, ...WAIT },
  },
  { package: GAME, screen: [720, 1280], watchdogs: [{ type: 'blank_screen' }] },
);

export function openShelfForOrdeals(phones: number): Promise<Shelf> {
  return openShelf({
    phones: Array.from({ length: phones }, (_, place) => `seed=${place + 1},max_fps=15`),
    files: { 'task_definitions/sign-up.json': TASK },
    config: { adb: { reconnect_s: 5 }, findings: { video_after_s: 0.5 } },
  });
}

/** Leaves the phone as healthy as it was. */
export async function undergo(
  ordeal: Ordeal,
  phone: ShelvedPhone,
  { call }: Shelf,
): Promise<Outcome> {
  const saboteur = new Saboteur(ordeal, phone);
  const signal = AbortSignal.timeout(HANG_MS);
  try {
    await saboteur.begin();
    const input = { task: 'sign-up', device_id: phone.id };
    const result = await invoke('task.run', input, { ...call, signal });
    return { result, wrongs: signal.aborted ? ['It hung.'] : wrongsOf(result, saboteur) };
  } catch (error) {
    return { wrongs: [`It did not run: ${messageOf(error)}`] };
  } finally {
    await saboteur.end();
  }
}

function wrongsOf(result: RunResult, { ordeal, taps, hasCrashed }: Saboteur): string[] {
  const { status, cause, findings, report, error } = result;
  const crashes = findings.filter(({ type }) => type === 'crash');
  const others = findings.filter(({ type }) => type !== 'crash' && type !== 'task_failure');
  const mayBeCutOff = ordeal.fault !== undefined && !LASTING_FAULTS.includes(ordeal.fault);
  const pages = [report.report_path, report.report_html_path];
  const wrongs = [
    taps.some((tap, place) => isSamePlace(tap, taps[place - 1])) && 'A tap was sent twice.',
    ...others.map(({ type, message }) => `A false finding: ${type}: ${message}`),
    crashes.length > Number(hasCrashed) && 'A false crash.',
    status === 'failed' && !cause && !hasCrashed && `The game was blamed: ${error}`,
    cause === 'device' && !mayBeCutOff && `The phone was blamed: ${error}`,
    hasCrashed && crashes.length === 0 && !keptItsLog(ordeal, result) && 'The crash was missed.',
    !pages.every((path) => path && existsSync(path)) && 'The report is missing.',
  ];
  return wrongs.filter((wrong) => wrong !== false);
}

function isSamePlace(tap: InputRecord, last: InputRecord | undefined): boolean {
  return Math.hypot(Number(tap.x) - Number(last?.x), Number(tap.y) - Number(last?.y)) < 10;
}

/** A phone that goes with the crash, and stays away, cannot tell of it. */
function keptItsLog(
  { fault, tap, crashAtTap, mendedAfterMs }: Ordeal,
  { cause }: RunResult,
): boolean {
  const hasGone =
    (fault === 'disconnect' || fault === 'unauthorized') && mendedAfterMs === undefined;
  return hasGone && tap === crashAtTap && cause === 'device';
}

/** Does to a phone what an ordeal says, as the taps arrive. */
class Saboteur {
  readonly taps: InputRecord[] = [];
  hasCrashed = false;
  readonly #stopListening: () => void;
  readonly #pending: Promise<unknown>[] = [];
  readonly #answers: ((isDone: boolean) => void)[] = [];

  constructor(
    readonly ordeal: Ordeal,
    private readonly phone: ShelvedPhone,
  ) {
    this.#stopListening = phone.simulator.messages.add((event) =>
      this.#hear(event as SimulatorEvent),
    );
  }

  async begin(): Promise<void> {
    const { fault, tap } = this.ordeal;
    if (fault && tap === 0) await this.#order({ do: 'fault', name: fault, on: true });
  }

  async end(): Promise<void> {
    await Promise.all(this.#pending);
    await this.#mend();
    this.#stopListening();
  }

  #hear(event: SimulatorEvent): void {
    if (event.event === 'done' || event.event === 'error')
      this.#answers.shift()?.(event.event === 'done');
    if (event.event !== 'input' || !['tap', 'long_press'].includes(event.kind)) return;
    this.taps.push(event);
    if (this.taps.length === this.ordeal.crashAtTap) this.#pending.push(this.#crash());
    if (this.taps.length === this.ordeal.tap) this.#pending.push(this.#strike());
  }

  async #crash(): Promise<void> {
    this.hasCrashed = await this.#order({ do: 'crash' });
  }

  async #strike(): Promise<void> {
    const { fault, delayMs = 0, mendedAfterMs } = this.ordeal;
    if (!fault) return;
    await sleep(delayMs);
    await this.#order({ do: 'strike', name: fault });
    await sleep(mendedAfterMs ?? STRIKE_MS);
    if (mendedAfterMs !== undefined) await this.#mend();
  }

  async #mend(): Promise<void> {
    const { fault } = this.ordeal;
    if (fault) await this.#order({ do: 'fault', name: fault, on: false });
    await this.#order({ do: 'link', state: 'device' });
  }

  #order(order: object): Promise<boolean> {
    this.phone.simulator.send(order);
    return new Promise((resolve) => this.#answers.push(resolve));
  }
}
