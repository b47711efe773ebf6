import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { storedReport } from '../../../testing/authoring.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { hasCode } from '../../base/errors.ts';
import { nodeStatsSchema } from '../../model/node-stats.ts';
import { runReportSchema } from '../../model/run-result.ts';
import { fingerprintOf } from '../fingerprint.ts';
import { readStoredReport } from './stored-report.ts';

const read = (content: string | object) =>
  readStoredReport(
    join(scratchFolder({ '080000_ab/report.json': content }), '080000_ab/report.json'),
  );
const REPORT = storedReport({ task: '商店', run_id: 'id' }, 'error');
const TEXT = JSON.stringify(REPORT, null, 2);

it.each([
  ['plain', TEXT],
  ['with a BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['with a comment', `// seen by Lin\n${TEXT}`],
])('reads a report saved %s, and gives its findings a fingerprint', async (_, content) => {
  const findings = REPORT.findings.map((each) => ({
    ...each,
    fingerprint: fingerprintOf(each, '商店'),
  }));
  expect(await read(content)).toEqual({ ...REPORT, findings });
});

it('fills in what a report without a version lacks', async () => {
  const report = await read({
    task: 'shop',
    device: 'pixel',
    status: 'failed',
    started_at: '2026-01-02T08:00:00',
    findings: [
      {
        type: 'net_error',
        severity: 'error',
        message: '502',
        evidence: { video: 'a.mp4', logcat: null },
      },
    ],
    node_stats: { Buy: { direct_hits: 2 } },
  });
  expect(runReportSchema.parse(report)).toMatchObject({
    run_id: '080000_ab',
    started_at: expect.stringMatching(/^2026-01-02T08:00:00\.000[+-]\d\d:\d\d$/),
    counts: { error: 1 },
    steps: [],
    findings: [
      {
        seq: 1,
        type: 'anomaly_node',
        extra: { original_type: 'net_error' },
        evidence: { video: ['a.mp4'] },
      },
    ],
    node_stats: { Buy: { direct_hits: 2, drift_px: [] } },
  });
});

it('keeps the counters of a node named __proto__', async () => {
  const stats = [['__proto__', nodeStatsSchema.parse({ direct_hits: 3 })]] as const;
  const report = await read(storedReport({ node_stats: Object.fromEntries(stats) }));
  expect(Object.entries(report.node_stats)).toEqual(stats);
});

it.each([
  [{ ...REPORT, schema_version: 2 }, /report\.json has schema_version 2.*Update Playproof/],
  [{ name: 'something else' }, /report\.json is not a run's report: "\w+" is missing/],
  [{ ...REPORT, started_at: 'noon' }, /"started_at" must be an ISO 8601 time/],
  ['{ "task": "cut o', /report\.json:1:/],
])('refuses a file that it cannot trust (%#)', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({
    code: 'invalid-file',
    message: expect.stringMatching(message),
  });
});

it('gives a valid report or a clear error, whatever a field holds', async () => {
  const field = fc.constantFrom(...Object.keys(REPORT));
  const property = fc.asyncProperty(field, fc.jsonValue(), (key, value) =>
    read({ ...REPORT, [key]: value }).then(
      (report) => runReportSchema.safeParse(report).success,
      (error: unknown) => hasCode(error, 'invalid-file'),
    ),
  );
  await expect(fc.assert(property, { seed: 4, numRuns: 150 })).resolves.toBeUndefined();
});
