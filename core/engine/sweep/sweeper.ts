import { messageOf } from '../../base/errors.ts';
import { abortable } from '../../base/waiting.ts';
import { hasOpaquePart, hasWords } from '../../hierarchy/controls.ts';
import type { UiTree } from '../../hierarchy/ui-tree.ts';
import { areaOf, type Box, UNSCALED } from '../../model/geometry.ts';
import { conceal } from '../../model/secrets.ts';
import type { TextSweep } from '../../model/task/text-sweep.ts';
import { normalizeText } from '../../model/text-match.ts';
import { changeRatio, type Frame } from '../../vision/frame.ts';
import type { Moment } from '../journal.ts';
import type { Look } from '../look.ts';
import type { RunContext } from '../run-context.ts';
import { describeFault, faultsIn, type TextFault, type Wording } from './text-faults.ts';

/** With this many screens unread the run waits, so that none is passed over and memory is bounded. */
const MOST_UNREAD = 6;
/** Less than one word. */
const UNCHANGED_RATIO = 0.0002;
const NEW_SCREEN_RATIO = 0.3;
/** A broken language pack would otherwise bury every other finding. */
const MOST_FAULTS = 200;

type Line = Wording & { bbox: Box };

/** Reads the screens that a run visits, beside it, and reports each fault in their text once. */
export class Sweeper {
  readonly #told = new Set<string>();
  /** Not the run's own signal, as the last screens are read after its end. */
  readonly #reading = new AbortController();
  #queue: Promise<void> = Promise.resolve();
  #unread = 0;
  #lastRead: Frame | undefined;
  #hasFailed = false;

  constructor(private readonly context: RunContext) {}

  get isOn(): boolean {
    return this.context.task.text_sweep !== undefined && !this.#hasFailed;
  }

  /** A screen on which the run recognised something, or gave up. */
  visit(look: Look): void {
    this.#read(look, UNCHANGED_RATIO);
  }

  /** The same, where the run itself had no need of the picture. */
  async fetchAndVisit(look: Look): Promise<void> {
    if (!this.isOn) return;
    await look.frame();
    this.visit(look);
  }

  /** One that shows during a wait. It is read if it is new, and there is time. */
  pass(look: Look): void {
    if (this.#unread === 0) this.#read(look, NEW_SCREEN_RATIO);
  }

  async keepUp(): Promise<void> {
    if (this.#unread >= MOST_UNREAD) await abortable(this.#queue, this.context.signal);
  }

  /** Reads what is left, unless `hurry` aborts. Nothing is reported afterwards. */
  async finish(hurry: AbortSignal): Promise<void> {
    await abortable(this.#queue, hurry).catch(() => {});
    this.#reading.abort();
  }

  #read({ fetchedFrame: frame, fetchedTree: tree }: Look, leastChange: number): void {
    const { task, journal } = this.context;
    const settings = task.text_sweep;
    if (!settings || !this.isOn || !(frame ?? tree)) return;
    if (frame && this.#lastRead && changeRatio(this.#lastRead, frame) < leastChange) return;
    this.#lastRead = frame;
    const moment = journal.moment();
    this.#unread++;
    this.#queue = this.#queue
      .then(async () => this.#report(await this.#linesOf(frame, tree), settings, moment, frame))
      .catch((error: unknown) => this.#giveUp(error))
      .finally(() => this.#unread--);
  }

  async #linesOf(frame: Frame | undefined, tree: UiTree | undefined): Promise<Line[]> {
    const controls = (tree?.nodes ?? [])
      .filter(({ text, bounds, password }) => text && !password && areaOf(bounds) > 0)
      .map(({ text, bounds }) => ({ text, bbox: bounds }));
    if (!frame || (tree && hasWords(tree) && !hasOpaquePart(tree))) return controls;
    const { signal } = this.#reading;
    return [
      ...controls,
      ...(await this.context.recognizer.read({ frame, scale: UNSCALED, signal })),
    ];
  }

  #report(lines: Line[], settings: TextSweep, moment: Moment, frame: Frame | undefined): void {
    this.#reading.signal.throwIfAborted();
    const { journal } = this.context;
    for (const read of lines) {
      // First, since a part of a secret could not be starred out afterwards.
      const line = { ...read, text: conceal(read.text, journal.secrets) };
      for (const fault of faultsIn(line, settings)) {
        const identity = identityOf(fault, line);
        if (this.#told.has(identity) || this.#told.size > MOST_FAULTS) continue;
        if (this.#told.add(identity).size > MOST_FAULTS) {
          return journal.notice(
            'sweep-full',
            `The text sweep tells only its first ${MOST_FAULTS} faults.`,
          );
        }
        journal.finding(
          {
            type: 'text_fault',
            severity: settings.severity,
            message: describeFault(fault, line.text),
            extra: { ...fault, line: line.text, identity },
            marks: [{ kind: 'found', box: line.bbox, label: fault.token }],
            moment,
          },
          frame,
        );
      }
    }
  }

  #giveUp(error: unknown): void {
    if (this.#reading.signal.aborted || this.#hasFailed) return;
    this.#hasFailed = true;
    this.context.journal.notice('sweep-stopped', `The text sweep has stopped: ${messageOf(error)}`);
  }
}

/** "{0}" is one fault for each string that has it. A number beside it may change. */
function identityOf({ kind, token }: TextFault, { text }: Line): string {
  const letters = (of: string): string => normalizeText(of).replace(/\P{L}/gu, '');
  return kind === 'raw_key'
    ? normalizeText(token)
    : `${letters(text)} ${kind === 'wrong_script' ? '' : token}`;
}
