import type { Attempt, SuiteOutcome } from '../../model/suite/suite-result.ts';
import type { CasePlayer } from './attempt.ts';
import { CaseQueue, type Job } from './case-queue.ts';
import { Lane } from './lane.ts';
import { planJobs, type Spread } from './plan.ts';
import { decide, mayHandOver } from './policy.ts';
import { type Ending, Scorecard, type Scoring } from './scorecard.ts';

export interface SuiteOptions extends Spread, Scoring {
  players: CasePlayer[];
  signal: AbortSignal;
}

/** One may be the case's own doing, such as a screen that cannot be dumped. */
const CUT_OFFS_TO_RETIRE = 2;

/** Plays a suite's cases on devices that the caller holds. One device plays them in order. */
export function runSuite(options: SuiteOptions): Promise<SuiteOutcome> {
  return new SuiteRun(options).play();
}

class SuiteRun {
  readonly #queue: CaseQueue;
  readonly #card: Scorecard;
  readonly #lanes: Set<Lane>;
  #isClosed = false;

  constructor(private readonly options: SuiteOptions) {
    const { suite, players, clock, signal } = options;
    const devices = players.map(({ serial }) => serial);
    const jobs = planJobs(suite, devices, options);
    this.#queue = new CaseQueue(jobs, clock);
    this.#card = new Scorecard(options, jobs, devices);
    this.#lanes = new Set(players.map((player) => new Lane({ suite, player, clock, signal })));
  }

  async play(): Promise<SuiteOutcome> {
    await Promise.all([...this.#lanes].map((lane) => this.#work(lane)));
    const [orphan] = this.#queue.waiting;
    if (orphan) this.#card.noteEnding('device_problem', orphan);
    return this.#card.finish();
  }

  async #work(lane: Lane): Promise<void> {
    const queue = this.#queue;
    let cutOffs = 0;
    while (this.#lanes.has(lane)) {
      const job = await queue.take(lane.device);
      if (!job) break;
      if (!lane.isConnected && this.#lanes.size > 1 && job.onlyOn === undefined) {
        queue.giveBack(job);
        break;
      }
      const decision = this.options.signal.aborted ? 'stopped' : await this.#playCase(job, lane);
      cutOffs = decision === 'hand_over' || decision === 'device_problem' ? cutOffs + 1 : 0;
      if (cutOffs >= (lane.isConnected ? CUT_OFFS_TO_RETIRE : 1)) this.#lanes.delete(lane);
      if (decision === 'stopped' || decision === 'aborted') {
        this.#isClosed = true;
        queue.close();
      }
      if (decision === 'hand_over') queue.giveBack(job);
      else queue.finish(job);
      if (decision !== 'next' && decision !== 'hand_over') this.#card.noteEnding(decision, job);
    }
    this.#lanes.delete(lane);
  }

  async #playCase(job: Job, lane: Lane): Promise<'next' | 'hand_over' | Ending> {
    const { suite, signal, emit } = this.options;
    const { listed, index, attempts } = job;
    await this.#card.keep();
    this.#card.begin(job, lane.device, lane.bootOf(listed));
    const made = await lane.play(listed, { index, attempt: attempts.length + 1 }, (node) =>
      emit({ event: 'node', case: listed.name, node }),
    );

    const circumstances = { isStopped: signal.aborted, isConnected: lane.isConnected };
    const decided = decide(suite, attempts, made, circumstances);
    const decision =
      decided === 'device_problem' && this.#canHandOver(job, made) ? 'hand_over' : decided;
    this.#card.record(job, made, decision === 'retry' || decision === 'hand_over');
    return decision === 'retry' ? this.#playCase(job, lane) : decision;
  }

  #canHandOver({ onlyOn, attempts }: Job, last: Attempt): boolean {
    const all = [...attempts, last];
    const isUntried = ({ device }: Lane): boolean => all.every((each) => each.device !== device);
    const hasTaker = onlyOn === undefined && !this.#isClosed && [...this.#lanes].some(isUntried);
    return hasTaker && mayHandOver(all);
  }
}
