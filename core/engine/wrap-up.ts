import { messageOf } from '../base/errors.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import type { Ending } from '../model/run-result.ts';
import { noticeAbsentApp } from './absent-app.ts';
import type { Crew } from './crew.ts';
import type { Failure } from './run-context.ts';

/** A stop must be prompt, and a device that has stalled must not hold the report back. */
const WRAP_UP_MS = 3000;
const WRAP_UP_ROUND_TRIPS = 8;

/** The findings that can only be made at the end. */
export async function wrapUp(
  crew: Crew,
  ending: Ending,
  failure: Failure | undefined,
): Promise<void> {
  const { phone, journal, crashes, eyes, clock } = crew;
  const limit = new AbortController();
  const limitMs = WRAP_UP_MS + WRAP_UP_ROUND_TRIPS * phone.stream.lagMs;
  const cancelLimit = clock.at(clock.now() + limitMs, () => limit.abort());

  const ranItsCourse = !ending.cause && ending.status !== 'stopped';
  if (ranItsCourse) await crew.processes.check(limit.signal);
  await phone.log?.finish(limit.signal).catch((error: unknown) => {
    if (!ranItsCourse) return;
    const reason = limit.signal.aborted ? 'it took too long' : messageOf(error);
    journal.notice(
      'log-incomplete',
      `The log could not be read (${reason}), so a crash may be missing.`,
    );
  });
  const needsFrame = crashes.hasNews || (ending.status === 'failed' && !failure?.frame);
  const lastFrame = needsFrame
    ? await phone.frames.current(limit.signal).catch(() => eyes.lastFrame)
    : undefined;
  await crashes.record(lastFrame);
  if (ranItsCourse) await noticeAbsentApp(crew, limit.signal);
  cancelLimit();

  reportRottingAnchors(crew);
  if (ending.status === 'failed') {
    const blame = ending.cause ? 'A device problem, not a bug in the game. ' : '';
    const message = `${blame}${ending.error}`;
    const extra = ending.cause && { cause: ending.cause };
    const { marks, moment, frame = lastFrame } = failure ?? {};
    const diagnoses = ending.cause ? blameDevice(crew, ending) : failure?.diagnoses;
    journal.finding(
      { type: 'task_failure', severity: 'error', message, extra, marks, diagnoses, moment },
      frame,
    );
  }
}

function blameDevice({ journal }: Crew, { error }: Ending): Diagnosis[] {
  const message = error ?? '';
  return journal.busyWith.map((node) => ({ node, cause: 'device_problem', message }));
}

function reportRottingAnchors({ journal, config }: Crew): void {
  const limit = config.engine.rot_suspect_timeouts;
  for (const [node, stats] of journal.stats) {
    const { timeout_recoveries: timeouts, drift_count: drifts } = stats;
    if (limit === 0 || Math.max(timeouts, drifts) < limit) continue;
    const trouble = timeouts >= limit ? `timed out ${timeouts}` : `moved ${drifts}`;
    const message = `'${node}' ${trouble} times. Check that its anchor still matches the game.`;
    journal.finding({
      type: 'anchor_rot_suspect',
      severity: 'warning',
      node,
      message,
      extra: stats,
    });
  }
}
