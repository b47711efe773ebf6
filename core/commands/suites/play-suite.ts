import { systemClock } from '../../base/clock.ts';
import { Journal } from '../../engine/journal.ts';
import { phoneOf } from '../../engine/phone.ts';
import type { CasePlayer } from '../../engine/suite/attempt.ts';
import { awaitLanding } from '../../engine/suite/landing.ts';
import type { Spread } from '../../engine/suite/plan.ts';
import { runSuite } from '../../engine/suite/run-suite.ts';
import { LandingShots } from '../../evidence/suite/landing-shots.ts';
import { describeParams, SuiteRecorder } from '../../evidence/suite/suite-recorder.ts';
import { conceal } from '../../model/secrets.ts';
import type { Suite } from '../../model/suite/suite.ts';
import { nameOfDevices, type SuiteResult } from '../../model/suite/suite-result.ts';
import { Vision } from '../../vision/recognizer.ts';
import { type Call, noticesTo, type Progress } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { type Play, playTask } from '../runs/play-task.ts';
import type { HeldDevice } from './hold-devices.ts';

export interface SuitePlay extends Pick<Play, 'exportTo' | 'models'>, Spread {
  suite: Suite;
  /** Several devices were asked for, however many could be had. */
  isPool: boolean;
}

/** A suite on devices that the caller holds: the runner, with its recorder around it. */
export async function playSuite(
  play: SuitePlay,
  opened: HeldDevice[],
  call: Call,
): Promise<SuiteResult> {
  const { signal, report } = call;
  const { suite, each, shard, usualLength, isPool } = play;
  const callOn = ({ id }: HeldDevice): Call => (isPool ? namingDevice(id, call) : call);
  const devices = nameOfDevices(opened.map(({ device }) => device.serial));
  const recorder = await openSuiteRecorder(suite, devices, call);
  const landings = new LandingShots(recorder.path, noticesTo(call));
  try {
    const outcome = await runSuite({
      suite,
      each,
      shard,
      usualLength,
      players: opened.map((open) => playerOf(play, open, callOn(open), landings)),
      clock: systemClock,
      signal,
      emit: (event) => report({ kind: 'suite-event', event }),
      keep: (soFar) => recorder.write(soFar),
    });
    return await recorder.write(outcome);
  } finally {
    recorder.close();
  }
}

export function openSuiteRecorder(
  suite: Suite,
  serial: string,
  call: Call,
): Promise<SuiteRecorder> {
  const { workspace } = call;
  return SuiteRecorder.open({
    findingsFolder: workspace.findingsFolder,
    serial,
    locale: workspace.project.config.locale,
    secrets: secretsOf(suite),
    caseNotes: suite.cases.map(({ ownParams }) => describeParams(ownParams, secretsOf(suite))),
    tell: noticesTo(call),
  });
}

/** The steps of runs that go on at once make sense in one stream only where each names its device. */
function namingDevice(device: string, call: Call): Call {
  const report = (progress: Progress): void => {
    if (progress.kind !== 'run-event') return;
    call.report({ kind: 'device-event', device, event: progress.event });
  };
  return { ...call, report };
}

export function playerOf(
  { suite, each, exportTo, models }: Omit<SuitePlay, 'isPool'>,
  open: OpenDevice,
  call: Call,
  landings: LandingShots,
): CasePlayer {
  const { workspace, signal } = call;
  const { device, frames } = open;
  return {
    serial: device.serial,
    isConnected: () => !device.link.ended.aborted,

    play({ task }, startAfter, onNode) {
      const report = (progress: Progress): void => {
        call.report(progress);
        if (progress.kind === 'run-event' && progress.event.event === 'node_recognized') {
          onNode(progress.event.node);
        }
      };
      const start =
        startAfter === undefined ? undefined : ({ node: startAfter, mode: 'after' } as const);
      return playTask({ task, start, exportTo, models }, open, { ...call, report });
    },

    async land(turn, landing) {
      const missed = await awaitLanding(landing, {
        task: { ...turn.task, screen: suite.screen },
        config: workspace.project.config,
        phone: phoneOf(device, frames, null),
        recognizer: new Vision(workspace.workers, workspace.assets),
        clock: systemClock,
        // The case's run is over, and what the look has to say is in its result.
        journal: new Journal(systemClock, () => {}),
        signal,
      });
      return {
        landed: !missed,
        landing_reason: missed ? conceal(missed.reason, secretsOf(suite)) : null,
        landing_screenshot: missed?.frame
          ? await landings.save(
              { ...turn, only_on: each ? device.serial : undefined },
              missed.frame,
            )
          : null,
      };
    },
  };
}

export function secretsOf({ cases }: Suite): string[] {
  return [...new Set(cases.flatMap(({ task }) => task.secrets ?? []))];
}
