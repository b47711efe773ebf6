import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PlayproofError } from '../base/errors.ts';
import { type RunEvent, runEventSchema, TRACE_VERSION } from '../model/run-event.ts';
import type { RunReport } from '../model/run-result.ts';
import { ReportFold } from './fold-report.ts';

export const TRACE_FILE = 'trace.jsonl';

/** A run's report, made again from its trace alone. */
export async function foldTrace(folder: string): Promise<RunReport> {
  const file = join(folder, TRACE_FILE);
  const fold = new ReportFold();
  let hasBegun = false;
  let damaged = 0;
  for await (const line of createInterface(createReadStream(file))) {
    const event = parseLine(line);
    if (event === 'damaged') damaged++;
    if (typeof event !== 'object') continue;
    if (!hasBegun && event.event !== 'run_started') break;
    if (event.event === 'run_started' && event.schema_version > TRACE_VERSION) {
      const message = `${file} is from a newer Playproof than this. Upgrade Playproof.`;
      throw new PlayproofError('invalid-file', message);
    }
    hasBegun = true;
    fold.add(event);
  }
  if (!hasBegun) {
    const message = `${file} does not begin with the start of a run, so there is nothing to report.`;
    throw new PlayproofError('invalid-file', message);
  }

  const report = fold.report();
  if (damaged === 0) return report;
  const message = `${damaged} of the trace's lines could not be read, and are left out.`;
  const notice = { code: 'trace-damaged', message, time: report.finished_at };
  return { ...report, notices: [...report.notices, notice] };
}

/** An event that this version does not know is no damage. */
function parseLine(line: string): RunEvent | 'unknown' | 'damaged' {
  // Trimming also takes off a byte order mark.
  const text = line.trim();
  try {
    return (text !== '' && runEventSchema.safeParse(JSON.parse(text)).data) || 'unknown';
  } catch {
    return 'damaged';
  }
}
