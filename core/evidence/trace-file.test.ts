import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { eventsOfRun, traceOf } from '../../testing/traced-run.ts';
import { runReportSchema } from '../model/run-result.ts';
import { foldTrace, TRACE_FILE } from './trace-file.ts';

const events = await eventsOfRun('商店\u2028a', 2);
const [start, ...rest] = events;
const fold = (content) => foldTrace(scratchFolder({ [TRACE_FILE]: content }));

describe('foldTrace', () => {
  it('keeps every whole line of a trace that is cut at any byte', async () => {
    const folder = scratchFolder();
    const bytes = Buffer.from(traceOf(events));
    const firstEnd = bytes.indexOf('\n');
    const property = fc.asyncProperty(fc.nat(bytes.length - 2), async (length) => {
      writeFileSync(join(folder, TRACE_FILE), bytes.subarray(0, length));
      const outcome = await foldTrace(folder).catch((error) => error);
      // A line needs no newline to be whole.
      const whole = bytes.toString('utf8', 0, length + 1).split('\n').length - 1;
      const found = events.slice(0, whole).filter(({ event }) => event === 'finding');
      const findings = found.map(({ finding }) => finding);
      expect(outcome).toMatchObject(
        whole === 0 ? { code: 'invalid-file' } : { status: 'interrupted', findings },
      );
      expect(runReportSchema.safeParse(outcome).success).toBe(whole > 0);
    });
    const examples = [[0], [firstEnd - 1], [firstEnd], [bytes.length - 2]];
    await fc.assert(property, { seed: 1, numRuns: 150, examples });
  });

  it('reads a BOM, CRLF, blank lines and events of a later version as if they were not there', async () => {
    const clean = await fold(traceOf(events));
    expect(clean).toMatchObject({ status: 'completed', counts: { warning: 2 }, notices: [] });
    const saved = traceOf([start, { ...start, event: 'novelty' }, ...rest]);
    expect(await fold(`\uFEFF${saved.replaceAll('\n', '\r\n\r\n')}`)).toEqual(clean);
  });

  it.each([
    ['is torn', (trace) => trace.replace('"seq":1,', '"seq')],
    ['has lost a field', (trace) => trace.replace('"seq":1,', '')],
  ])('says that it has left out a finding that %s', async (_, damage) => {
    expect(await fold(damage(traceOf(events)))).toMatchObject({
      findings: [{ seq: 2 }],
      notices: [{ code: 'trace-damaged', message: expect.stringMatching(/^1 of/) }],
    });
  });

  it.each([
    ['has no start', traceOf(rest), /does not begin with the start of a run/],
    ['is newer', traceOf([{ ...start, schema_version: 2 }]), /Upgrade Playproof/],
    ['is newer, in a new shape', traceOf([{ event: 'run_started', schema_version: 2 }]), /Upgrade/],
    ['is UTF-16', Buffer.from(`\uFEFF${traceOf(events)}`, 'utf16le'), /UTF-8/],
  ])('refuses a trace that %s', async (_, content, message) => {
    await expect(fold(content)).rejects.toThrow(message);
  });

  it('names a trace that cannot be read', async () => {
    await expect(foldTrace(scratchFolder({ [`${TRACE_FILE}/x`]: '' }))).rejects.toMatchObject({
      code: 'invalid-file',
      message: expect.stringContaining(TRACE_FILE),
    });
  });
});
