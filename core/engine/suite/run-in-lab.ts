import type { Attempt, Boot, SuiteOutcome } from '../../model/suite/suite-result.ts';
import { skipped } from './attempt.ts';
import type { Job } from './case-queue.ts';
import { planJobs, type Spread } from './plan.ts';
import { decide, mayHandOver } from './policy.ts';
import { Scorecard, type Scoring } from './scorecard.ts';

/** One attempt at a case, for whichever phone is free. */
export interface Order {
  index: number;
  attempt: number;
  /** The phones on which it has had a device problem. They take it only if there is no other. */
  avoid: string[];
}

/** `lost` has taken several workers down. `withdrawn` was not played, and will not be. */
export type Answer = Attempt | 'lost' | 'withdrawn';

/** Phones on other computers. */
export interface Lab {
  /** Answers once, however many workers die over it. `onStart` is called for each that begins. */
  play(order: Order, onStart: (device: string, boot: Boot) => void): Promise<Answer>;
  /** Takes back every order that no phone has begun, and any that is made later. */
  withdraw(): void;
}

export interface LabOptions extends Omit<Spread, 'each'>, Scoring {
  lab: Lab;
  signal: AbortSignal;
}

/** Plays a suite's cases in a lab. Workers only play: what follows an attempt is decided here. */
export async function runInLab(options: LabOptions): Promise<SuiteOutcome> {
  const jobs = planJobs(options.suite, [], options);
  const card = new Scorecard(options, jobs);
  let isAborted = false;

  const playCase = async (job: Job): Promise<void> => {
    const { suite, lab, signal } = options;
    const { listed, index, attempts } = job;
    const troubled = attempts.filter(({ cause }) => cause === 'device');
    const avoid = troubled.flatMap(({ device }) => device ?? []);
    const order = { index, attempt: attempts.length + 1, avoid };
    const answer = await lab.play(order, (device, boot) => card.begin(job, device, boot));
    if (answer === 'withdrawn') {
      if (!isAborted) card.noteEnding(signal.aborted ? 'stopped' : 'device_problem', job);
      return;
    }

    const made = answer === 'lost' ? lostAttempt(listed.name, order) : answer;
    // A phone that has gone is no longer on offer, so one more try is always worth having.
    const circumstances = { isStopped: signal.aborted, isConnected: true };
    const decided = decide(suite, attempts, made, circumstances);
    const isHopeless = answer === 'lost' || !mayHandOver([...attempts, made]);
    const decision = decided === 'retry' && made.cause && isHopeless ? 'device_problem' : decided;
    card.record(job, made, decision === 'retry');
    void card.keep();
    if (decision === 'retry') return playCase(job);
    if (decision !== 'next') card.noteEnding(decision, job);
    if (decision !== 'aborted') return;
    isAborted = true;
    lab.withdraw();
  };

  await card.keep();
  await Promise.all(jobs.map(playCase));
  return card.finish();
}

function lostAttempt(name: string, { index, attempt }: Order): Attempt {
  const error = "Each worker that took this case stopped answering. Look at the workers' logs.";
  return { ...skipped(name, index), attempt, status: 'error', cause: 'device', error };
}
