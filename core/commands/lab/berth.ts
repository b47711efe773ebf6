import { systemClock } from '../../base/clock.ts';
import { confine } from '../../base/confine.ts';
import { PlayproofError } from '../../base/errors.ts';
import { lease } from '../../base/lease.ts';
import { follow } from '../../base/waiting.ts';
import { Lane } from '../../engine/suite/lane.ts';
import { LandingShots } from '../../evidence/suite/landing-shots.ts';
import { fitToSend } from '../../evidence/suite/suite-recorder.ts';
import type { Attempt } from '../../model/suite/suite-result.ts';
import { type Call, noticesTo } from '../command.ts';
import { holdDevice } from '../runs/prepare-run.ts';
import { playerOf, secretsOf } from '../suites/play-suite.ts';
import { checkedSuite, modelsOf } from '../suites/prepare-suite.ts';
import type { Batch, LabJob, Start } from './protocol.ts';
import { openShipped } from './shipped-suite.ts';

/** One of a worker's phones. */
export interface Offer {
  device: string;
  /** Its serial and its worker, since two hosts can each have a phone of one serial. */
  label: string;
  /** The shared folder, where this host has it elsewhere than the suite's. */
  share: string | undefined;
  /** For the worker's own files. */
  out: string;
}

/** A phone that is held for one suite from case to case, so that the next can start warm. */
export interface Berth {
  batchId: string;
  /** Whether a case that fails ends the suite. */
  abortsOnFailure: boolean;
  /** The attempt's paths are from the shared folder. */
  play(job: LabJob, onStart: (start: Start) => void): Promise<Attempt>;
  /** Stops the case that is being played, which still reports. */
  stop(): void;
  isStopped(): boolean;
  release(): Promise<void>;
}

type Held = Pick<Berth, 'play' | 'abortsOnFailure'>;

/** Throws a device problem where the phone cannot be had, and another error where the suite cannot. */
export async function takeBerth(batch: Batch, offer: Offer, call: Call): Promise<Berth> {
  const stopper = new AbortController();
  const { signal } = stopper;
  const unfollow = follow(stopper, call.signal);
  const { value, release } = await lease<Held>((keep) =>
    hold(batch, offer, { ...call, signal }, keep).finally(unfollow),
  );
  const stop = (): void => stopper.abort();
  return { batchId: batch.id, ...value, stop, isStopped: () => signal.aborted, release };
}

async function hold(
  batch: Batch,
  { device, label, share = batch.share, out }: Offer,
  worker: Call,
  work: (held: Held) => Promise<void>,
): Promise<void> {
  const { workspace: lender, signal } = worker;
  const trust = lender.project.isTrustedNow;
  const workspace = await openShipped(batch, share, { out, lender, trust });
  // The steps are in the reports, and a worker's log tells only of cases.
  const call = { workspace, signal, report: () => {} };
  try {
    const file = confine(share, batch.suite);
    const suite = await checkedSuite({ suite: file, params: batch.params }, call);
    const models = modelsOf(suite, call);
    const landings = new LandingShots(confine(share, batch.suiteFolder), noticesTo(worker));
    await holdDevice(device, suite.name, call, (open) => {
      const player = { ...playerOf({ suite, models }, open, call, landings), serial: label };
      const lane = new Lane({ suite, player, clock: systemClock, signal });
      const playJob: Berth['play'] = async ({ index, attempt }, onStart) => {
        const listed = suite.cases[index - 1];
        if (!listed) throw new PlayproofError('invalid-file', `${file} has no case ${index}.`);
        onStart({ case: listed.name, device: label, boot: lane.bootOf(listed) });
        const opening = {
          caller: 'cli',
          command: 'lab.case',
          arguments: { suite: suite.name, index },
        } as const;
        const play = (): Promise<Attempt> => lane.play(listed, { index, attempt });
        const made = await lender.audit.record(opening, play, () => ({ outcome: 'failed' }));
        return fitToSend(made, share, secretsOf(suite));
      };
      return work({ play: playJob, abortsOnFailure: suite.on_case_failure === 'abort' });
    });
  } finally {
    await workspace.close();
  }
}
