import { PlayproofError } from '../base/errors.ts';
import { sleep } from '../base/waiting.ts';
import { KEY } from '../device/input/input-channel.ts';
import type { Arrival } from '../model/run-event.ts';
import { changeRatio } from '../vision/frame.ts';
import { type Awaited, awaitNodes, type Outcome } from './await-nodes.ts';
import type { Crew } from './crew.ts';
import type { Explanation } from './diagnosis/explain-timeout.ts';
import { because, type Failure, type Skip } from './run-context.ts';
import type { Found } from './wait.ts';

export type Entry = Found & { arrival: Arrival };
export type NextStep = Entry | Skip | Failure;

const BACK_PAUSE_MS = 300;

/**
 * Waits for one of some nodes, and on a timeout tries a recovery node or else the BACK key.
 * `after` is the node that they follow, or null at the start.
 */
export async function findNext(
  crew: Crew,
  awaited: Awaited,
  { after, mayRecover = true }: { after: string | null; mayRecover?: boolean },
): Promise<NextStep> {
  const outcome = await awaitNodes(crew, awaited);
  if (outcome.kind === 'found')
    return { ...outcome, arrival: outcome.afterPopup ? 'popup' : 'direct' };
  if (outcome.kind !== 'timeout') return outcome;

  const { task, config, crashes } = crew;
  const { why, candidates } = outcome;
  const heading = because(
    candidates.find((node) => node.else !== undefined)?.else,
    after === null
      ? `Recognition timeout on entry node '${candidates[0]?.name}'`
      : `Recognition timeout after node '${after}'`,
  );
  const recoverable = candidates.find((node) => node.on_timeout !== undefined);
  if (mayRecover && recoverable?.on_timeout !== undefined) {
    return recover(crew, recoverable.name, recoverable.on_timeout, heading, why);
  }
  assertLooked(crew, why);
  const mayPressBack =
    mayRecover &&
    (task.back_fallback ?? config.engine.back_fallback) &&
    !crashes.sawCrash &&
    !why.isFutile &&
    crew.phone.input.allowsKey(KEY.back);
  return mayPressBack ? pressBack(crew, awaited, heading, why) : failure(heading, why);
}

/** Waits for the node that a finding has sent the run to. */
export function skipTo(crew: Crew, target: string): Promise<NextStep> {
  crew.journal.emit({ event: 'bug_skip', node: crew.journal.node, target });
  return recoveryWait(
    crew,
    awaitNodes(crew, () => [target], target),
    `Bug-skip target '${target}' was not reached`,
  );
}

function recover(
  crew: Crew,
  node: string,
  recovery: string,
  heading: string,
  why: Explanation,
): Promise<NextStep> {
  const message = `${why.text} Going to '${recovery}'.`;
  const { marks, diagnoses, frame } = why;
  if (why.lacksDump) crew.journal.notice('dump-failed', message);
  else
    crew.journal.finding(
      { type: 'timeout_recovery', severity: 'warning', node, message, marks, diagnoses },
      frame,
    );
  crew.journal.emit({ event: 'timeout_recovery', node, recovery });
  const wait = awaitNodes(crew, () => [recovery]);
  return recoveryWait(crew, wait, `${heading}: ${why.text} Its recovery failed too`);
}

/** It never presses BACK, and never follows a further `on_timeout`. */
async function recoveryWait(
  crew: Crew,
  wait: Promise<Outcome>,
  heading: string,
): Promise<NextStep> {
  const outcome = await wait;
  if (outcome.kind === 'found') return { ...outcome, arrival: 'recovery' };
  if (outcome.kind !== 'timeout') return outcome;
  assertLooked(crew, outcome.why);
  return failure(heading, outcome.why);
}

/** Without a dump nothing was looked for, so nothing is known to be missing. */
function assertLooked({ crashes, eyes }: Crew, { lacksDump, diagnoses }: Explanation): void {
  if (!lacksDump || crashes.sawCrash) return;
  const sought = diagnoses.map(({ node }) => `'${node}'`).join(' or ');
  throw new PlayproofError(
    'device-failed',
    `${sought} needs a UI dump. ${eyes.dumpFailure?.message}`,
  );
}

async function pressBack(
  crew: Crew,
  awaited: Awaited,
  heading: string,
  why: Explanation,
): Promise<NextStep> {
  const { journal, hands, eyes, config, clock, signal } = crew;
  const extra = { candidates: awaited(crew.task) };
  const message = `Something unknown may be in the way, so BACK was pressed. ${why.text}`;
  const moment = journal.moment();
  journal.finding(
    {
      type: 'unknown_popup_backoff',
      severity: 'warning',
      message,
      extra,
      marks: why.marks,
      diagnoses: why.diagnoses,
    },
    why.frame,
  );

  // Many games quit on BACK, which is then our doing.
  await crew.processes.excusing(() => hands.pressKey(KEY.back));
  journal.emit({ event: 'back_fallback', ...extra });
  await sleep(clock, BACK_PAUSE_MS, signal);
  if (changeRatio(why.frame, await eyes.frame()) < config.engine.back_fallback_change_threshold) {
    return failure(heading, why);
  }

  const outcome = await awaitNodes(crew, awaited);
  if (outcome.kind === 'found') return { ...outcome, arrival: 'back' };
  if (outcome.kind !== 'timeout') return outcome;
  // BACK may have led anywhere, so the first screen tells more, unless the second shows the cause.
  const afterBack = outcome.why;
  if (afterBack.hasLocated && !why.hasLocated) return failure(heading, afterBack);
  return { ...failure(heading, why), moment };
}

function failure(heading: string, { text, frame, marks, diagnoses }: Explanation): Failure {
  return { kind: 'failure', error: `${heading}: ${text}`, frame, marks, diagnoses };
}
