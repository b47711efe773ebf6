import { describe, expect, it } from 'vitest';
import { BUGS } from '../simulator/apps/app.ts';
import { playproof } from '../testing/cli.ts';
import { canReceiveReports, expectFilmed, receiveReport } from '../testing/received-report.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { variants } from '../testing/variants.ts';

const GAME = String.raw`dev\.playproof\.lanternisle`;

/** What `smoke` must find for each bug: its type, its severity, and words on its card. */
const FINDINGS = {
  'unknown-popup': [['unknown_popup_backoff', 'warning', /BACK was pressed/]],
  crash: [['crash', 'critical', /FATAL EXCEPTION.*NullPointerException.*Top of the stack/s]],
  'network-error': [['watchdog', 'error', /network error/]],
  'script-exception': [['engine_exception', 'error', /NullReferenceException.*Top of the stack/s]],
  'black-screen': [['watchdog', 'error', /blank/]],
  'native-crash': [['native_crash', 'critical', /Fatal signal 11.*Top of the stack/s]],
  'silent-death': [['process_died', 'critical', new RegExp(`${GAME} ended without logging`)]],
  anr: [['anr', 'error', new RegExp(`ANR in ${GAME}`)]],
  'frame-drops': [['budget_exceeded', 'error', /frame/i]],
  'memory-leak': [['budget_exceeded', 'error', /memory/i]],
  'moved-button': [
    ['unknown_popup_backoff', 'warning', /BACK was pressed/],
    ['task_failure', 'error', /"gear" matches outside its ROI \[560, 0, 720, 160\], at \[29, 609,/],
  ],
};

/** Bugs share runs to save time, in the order in which they strike. */
const RUNS = [
  ['unknown-popup+network-error+native-crash', 'completed', 1],
  ['crash+script-exception+silent-death', 'completed', 1],
  ['black-screen+anr', 'completed', 1],
  ...variants(['anr,profile=phone', 'completed', 1]),
  ['frame-drops', 'completed', 1],
  ['memory-leak+moved-button', 'failed', 1],
];

const bugsOf = (options) => options.split(',')[0].split('+');

it('plants every bug that the game has', () => {
  // In recipes.test.ts, workbench/repair.test.ts and debugging.test.ts.
  const elsewhere = ['wedged-input', 'renamed-button', 'restyled-icon', 'missing-translation'];
  const planted = [...elsewhere, ...RUNS.flatMap(([options]) => bugsOf(options))];
  expect(new Set(planted)).toEqual(new Set(BUGS));
});

describe.skipIf(!canReceiveReports)('the exported report of smoke', { timeout: 180_000 }, () => {
  it.each(RUNS)('shows %s, with its frame and its video', async (options, status, code) => {
    const flags = ['--device', `sim:bugs=${options}`, '--export', scratchFolder()];
    const run = await playproof(['run', 'smoke', ...flags]);
    const expected = bugsOf(options).flatMap((bug) => FINDINGS[bug]);
    expect(run.json).toMatchObject({
      status,
      findings: expected.map(([type, severity]) => ({ type, severity })),
    });
    expect(run.code).toBe(code);

    const received = await receiveReport(run.json);
    for (const [index, finding] of received.report.findings.entries()) {
      const card = await received.page.locator(`#finding-${finding.seq}`).textContent();
      expect(card).toMatch(expected[index][2]);
      expect(card).toContain('Steps to reproduce');
      expect(finding.video_spans.at(-1)[1]).toBeGreaterThan(2.5);
      await expectFilmed(received, finding);
    }
  });
});
