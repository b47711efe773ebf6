import { systemClock } from '../../base/clock.ts';
import { type Gathered, isAppsDeath, isFilmed } from '../../model/finding.ts';
import type { Question, RunEvent, RunEventBody } from '../../model/run-event.ts';
import type { Frame } from '../../vision/frame.ts';
import { encodePng } from '../../vision/image-file.ts';
import { NodeFrameWriter } from '../node-frames.ts';
import { safeName } from '../run-folder.ts';
import { ClipCutter } from './clip-cutter.ts';
import type { FlightRecorder } from './flight-recorder.ts';
import {
  type Case,
  gatherLog,
  gatherLosslessShot,
  gatherScreenshot,
  gatherTimeline,
  gatherUiDump,
  gatherVideo,
  missing,
  windowStart,
} from './gather.ts';
import { numbered, type RunFiles } from './run-files.ts';
import { StepFrames } from './step-frames.ts';
import { Timeline } from './timeline.ts';
import { WholeRun } from './whole-run.ts';

/** A task that meets one bug in a loop must not fill the disk with videos of it. */
const FILMED_REPEATS = 3;
/** At four bytes a character, a file's name and its draft's still fit in 255. */
const POPUP_NAME_LENGTH = 50;
const MOVES = new Set<RunEvent['event']>(['action', 'popup_dismissed', 'back_fallback']);

type FindingEvent = Extract<RunEvent, { event: 'finding' }>;

/** Turns a run's events into evidence files, in the background: the run never waits for one. */
export class EvidenceGatherer {
  readonly #timeline = new Timeline();
  readonly #stepFrames: StepFrames;
  readonly #cutter: ClipCutter | null;
  readonly #busy = new Set<Promise<unknown>>();
  readonly #runEnded = new AbortController();
  /** The numbers of the findings so far, by fingerprint. */
  readonly #sightings = new Map<string | undefined, number[]>();
  readonly #counts = { steps: 0, popups: 0, moves: 0 };
  #appBegunAt = -Infinity;
  #nodeFrames: NodeFrameWriter | undefined;
  #wholeRun: WholeRun | undefined;

  constructor(
    private readonly flight: FlightRecorder,
    private readonly files: RunFiles,
    private readonly secrets: string[],
    private readonly emit: (body: RunEventBody) => void,
  ) {
    this.#stepFrames = new StepFrames(files);
    this.#cutter = flight.footage && new ClipCutter(flight.footage, files);
  }

  /** @param params What was given for the task's parameters, apart from secrets. */
  begin(task: string, params: Record<string, string>): void {
    const { flight, files, secrets, emit } = this;
    this.#nodeFrames = new NodeFrameWriter(
      files,
      { task, params },
      flight.settings.node_frames,
      secrets,
    );
    this.#wholeRun = new WholeRun(flight, files, secrets, emit);
  }

  note(event: RunEvent, frame: Frame | undefined, question?: Question): void {
    if (MOVES.has(event.event)) this.#counts.moves++;
    const popupFile =
      event.event === 'popup_dismissed' && frame && this.#keepPopup(event.name, frame);
    this.#timeline.add(event, popupFile || undefined);

    if (event.event === 'node_recognized') this.#meanwhile(this.#keepStep(event, frame, question));
    if (event.event === 'timed_out' && frame && question && this.#nodeFrames) {
      const { t, diagnosis } = event;
      this.#meanwhile(
        this.#nodeFrames.keep({ ...question, node: diagnosis.node, t, diagnosis }, frame),
      );
    }
    if (event.event === 'finding') this.#open(event, frame);
    if (endsProcess(event)) this.#appBegunAt = systemClock.now();
    if (event.event === 'run_finished') this.#runEnded.abort();
  }

  /** Settles for what has been gathered so far. */
  hurry(): void {
    this.#cutter?.hurry();
    this.flight.witness.dismiss();
  }

  /** Resolves once all that has been begun is on disk. */
  async settled(): Promise<void> {
    while (this.#busy.size > 0) await Promise.all(this.#busy);
  }

  async close(): Promise<void> {
    await this.settled();
    await Promise.all([this.#cutter?.close(), this.#wholeRun?.close()]);
  }

  #open({ finding, t, time }: FindingEvent, frame: Frame | undefined): void {
    // An incident is dated by its first line, and reported once the rest has come.
    const lagMs = Math.max(0, Date.parse(time) - Date.parse(finding.time));
    const { flight, files, secrets } = this;
    const { moves } = this.#counts;
    const found: Case = {
      finding,
      stem: `${numbered(finding.seq)}_${finding.type}`,
      at: systemClock.now() - lagMs,
      lagMs,
      appBegunAt: this.#appBegunAt,
      flight,
      files,
      secrets,
      hasMovedOn: () => this.#counts.moves > moves,
      noMoreToCome: this.#runEnded.signal,
    };
    const steps = this.#timeline.before(t - lagMs, flight.settings.history_window_s * 1000);
    const parts = [gatherTimeline(found, steps), gatherLog(found)];
    // That one sums up a whole run, and belongs to no moment.
    if (finding.type !== 'anchor_rot_suspect') parts.push(gatherScreenshot(found, frame));
    if (isFilmed(finding)) parts.push(...this.#costlyParts(found));
    for (const part of parts) {
      this.#meanwhile(
        part.then((gathered) => this.emit({ event: 'evidence', seq: finding.seq, ...gathered })),
      );
    }
  }

  #costlyParts(found: Case): Promise<Gathered>[] {
    const { fingerprint, seq } = found.finding;
    const earlier = this.#sightings.get(fingerprint) ?? [];
    if (earlier.length === FILMED_REPEATS) {
      const note = `The same as finding ${earlier[0]}. One bug is filmed ${FILMED_REPEATS} times at most.`;
      return [Promise.resolve(missing('video', note))];
    }
    this.#sightings.set(fingerprint, [...earlier, seq]);
    const saveHistory = this.#stepFrames.hold(windowStart(found));
    return [
      gatherVideo(found, this.#cutter, saveHistory),
      gatherLosslessShot(found),
      gatherUiDump(found),
    ];
  }

  #keepPopup(name: string, frame: Frame): string {
    const short = Array.from(name).slice(0, POPUP_NAME_LENGTH).join('');
    const file = `popup_${numbered(++this.#counts.popups)}_${safeName(short)}.png`;
    this.#meanwhile(this.files.write(file, encodePng(frame)));
    return file;
  }

  /** A step that needed no frame gets one only where that is free. */
  async #keepStep(
    { node, t }: { node: string; t: number },
    judged: Frame | undefined,
    question: Question | undefined,
  ): Promise<void> {
    const step = this.#counts.steps++;
    const { witness } = this.flight;
    if (!judged && !witness.isStreaming) return;
    const seen = judged ? { value: judged } : await witness.frame();
    if (!('value' in seen)) return;
    const [thumbnail, whole] = await Promise.all([
      this.#stepFrames.add(step, seen.value, systemClock.now()),
      question && this.#nodeFrames?.keep({ ...question, node, t }, seen.value),
    ]);
    if (thumbnail) this.emit({ event: 'thumbnail', step, file: thumbnail });
    if (whole) this.emit({ event: 'step_frame', step, file: whole });
  }

  #meanwhile(work: Promise<unknown>): void {
    const task = this.files.attempt(() => work).finally(() => this.#busy.delete(task));
    this.#busy.add(task);
  }
}

function endsProcess(event: RunEvent): boolean {
  if (event.event === 'finding') return isAppsDeath(event.finding);
  return event.event === 'node_recognized' && event.restarts === true;
}
