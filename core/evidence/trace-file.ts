import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, PlayproofError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { type Finding, isFilmed } from '../model/finding.ts';
import { isEventName, type RunEvent, runEventSchema, TRACE_VERSION } from '../model/run-event.ts';
import type { RunReport } from '../model/run-result.ts';
import { ReportFold } from './fold-report.ts';

export const TRACE_FILE = 'trace.jsonl';

/** What a line has in any version. */
const headingSchema = z.object({ event: z.string(), schema_version: z.number().optional() });

/** Passes on a run's events in order, and returns how many lines were damaged. */
export async function readTrace(folder: string, take: (event: RunEvent) => void): Promise<number> {
  const file = join(folder, TRACE_FILE);
  let hasBegun = false;
  let damaged = 0;
  for await (const line of linesOf(file)) {
    const event = parseLine(line);
    if (event === 'damaged') damaged++;
    if (event === 'newer') {
      const message = `${file} is from a newer Playproof than this. Upgrade Playproof.`;
      throw new PlayproofError('invalid-file', message);
    }
    if (typeof event !== 'object') continue;
    if (!hasBegun && event.event !== 'run_started') break;
    hasBegun = true;
    take(event);
  }
  if (!hasBegun) {
    const message =
      `${file} does not begin with the start of a run, so there is nothing to report. ` +
      'If an editor has saved it, save it again as UTF-8.';
    throw new PlayproofError('invalid-file', message);
  }
  return damaged;
}

/** A run's report, made again from its trace alone. */
export async function foldTrace(folder: string): Promise<RunReport> {
  const fold = new ReportFold();
  const damaged = await readTrace(folder, (event) => fold.add(event));
  const folded = fold.report();
  const report = { ...folded, findings: folded.findings.map(withLostVideoNoted) };
  if (damaged === 0) return report;
  const notice = { ...damageNotice(damaged), time: report.finished_at };
  return { ...report, notices: [...report.notices, notice] };
}

export function damageNotice(lines: number): { code: 'trace-damaged'; message: string } {
  const message = `${lines} of the trace's lines could not be read, and are left out.`;
  return { code: 'trace-damaged', message };
}

/** A run that lives to write its report leaves a video or the reason for none, for each moment. */
function withLostVideoNoted(finding: Finding): Finding {
  const { evidence, evidence_notes: notes } = finding;
  if (!isFilmed(finding) || evidence.video || notes?.video) return finding;
  const video = 'The video was lost: Playproof was cut off before it could be saved.';
  return { ...finding, evidence_notes: { ...notes, video } };
}

/** Only a newline ends a line: newer versions of `readline` also break at U+2028 in a text. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let unfinished = '';
  try {
    for await (const chunk of createReadStream(file, 'utf8')) {
      const [first = '', ...others] = String(chunk).split('\n');
      // Enough is kept of an endless line to tell that it is too long.
      const isTooLong = unfinished.length > LIMITS.traceLineCharacters;
      const lines = [isTooLong ? unfinished : unfinished + first, ...others];
      unfinished = lines.pop() ?? '';
      yield* lines;
    }
  } catch (cause) {
    throw new PlayproofError('invalid-file', `Cannot read ${file}: ${messageOf(cause)}.`, {
      cause,
    });
  }
  yield unfinished;
}

/** An event that this version does not know is no damage. A known one that does not fit is. */
function parseLine(line: string): RunEvent | 'unknown' | 'damaged' | 'newer' {
  if (line.length > LIMITS.traceLineCharacters) return 'damaged';
  // Trimming also takes off a byte order mark.
  const text = line.trim();
  if (text === '') return 'unknown';
  try {
    const json: unknown = JSON.parse(text);
    const { event, schema_version = TRACE_VERSION } = headingSchema.parse(json);
    if (schema_version > TRACE_VERSION) return 'newer';
    return isEventName(event) ? runEventSchema.parse(json) : 'unknown';
  } catch {
    return 'damaged';
  }
}
