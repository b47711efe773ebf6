import { describe, expect, it } from 'vitest';
import { playSuite } from '../../../testing/scripted-suite.ts';

describe('a suite that goes well', () => {
  it('starts cold once, and counts the time that this saves', async () => {
    const played = await playSuite([]);
    expect(played.starts).toEqual([undefined, 'Lobby', 'Lobby']);
    expect(played).toMatchObject({ ok: true, status: 'done', aborted_at: null, duration_s: 8.2 });
    expect(played.cases[0]).toMatchObject({ landed: true, boot_s: 5, duration_s: 6, steps: 1 });
    expect(played.summary).toMatchObject({
      cases_passed: 3,
      flaky: 0,
      full_boots: 1,
      boots_skipped: 2,
      boot_s_avg: 5,
      estimated_saved_s: 10,
    });
  });

  it('starts full_boot_cases cold, and keeps repeats apart', async () => {
    const played = await playSuite([], { cases: ['a', 'b', 'a', 'b'], full_boot_cases: ['b'] });
    expect(played.cases.map(({ boot }) => boot)).toEqual(['full', 'full', 'resume', 'full']);
    expect(played.summary).toMatchObject({ cases: 4, cases_passed: 4 });
  });

  it('starts a recipe cold, and the case after it', async () => {
    const played = await playSuite([], { cases: ['a', 'recipe', 'b', 'c'] });
    expect(played.starts).toEqual([undefined, undefined, undefined, 'Lobby']);
  });

  it('starts cold where the start-up last played had other values', async () => {
    const [ann, bob] = ['Ann', 'Bob'].map((account) => ({ task: 'a', params: { account } }));
    const boots = async (fates, cases) =>
      (await playSuite(fates, { cases })).cases.map(({ boot }) => boot).join(' ');
    expect(await boots([], [ann, bob, 'b', bob, ann])).toBe('full full resume resume full');
    expect(await boots([], ['b', ann])).toBe('full full');
    expect(await boots(['ok', 'restart'], [ann, 'b', ann])).toBe('full resume full');
  });

  it('tells of each case, and keeps the results so far before each', async () => {
    const { events, kept } = await playSuite(['fail'], { cases: ['a'] });
    expect(events).toMatchObject([
      { event: 'case_start', case: 'a', index: 1, total: 1, attempt: 1, boot: 'full' },
      { event: 'node', case: 'a', node: 'Begin' },
      { event: 'case_end', status: 'failed', findings: 1, error: 'Timed out', will_retry: true },
      { event: 'case_start', attempt: 2 },
      { event: 'node' },
      { event: 'case_end', status: 'completed', landed: true, will_retry: false },
      { event: 'suite_end', summary: { flaky: 1 } },
    ]);
    expect(kept).toMatchObject([
      { status: 'unfinished', ok: false, cases: [{ status: 'skipped' }] },
      { status: 'unfinished', ok: false, cases: [{ status: 'failed' }] },
    ]);
  });
});

describe.each([
  ['fail', 'failed'],
  ['astray', 'completed'],
  ['throw', 'error'],
  ['no-steps', 'failed'],
])('when a case meets "%s"', (fate, status) => {
  it('restart_retry plays it again from cold, and calls it flaky', async () => {
    const played = await playSuite(['ok', fate]);
    expect(played.lines.slice(1)).toEqual([
      `b 1 resume ${status}`,
      'b 2 full completed',
      'c 1 resume completed',
    ]);
    expect(played).toMatchObject({ ok: true, summary: { flaky: 1, failed: 1, retries: 1 } });
  });

  it('restart_retry gives up after max_retries', async () => {
    const played = await playSuite([fate, fate, fate], { max_retries: 2 });
    expect(played.cases.map(({ retried }) => retried)).toEqual([true, true, false, false, false]);
    expect(played.lines[3]).toBe('b 1 full completed');
    expect(played).toMatchObject({ ok: false, summary: { flaky: 0, failed: 3, cases_passed: 2 } });
  });

  it('restart_continue goes on from cold', async () => {
    const played = await playSuite(['ok', fate], { on_case_failure: 'restart_continue' });
    expect(played.lines.slice(1)).toEqual([`b 1 resume ${status}`, 'c 1 full completed']);
    expect(played).toMatchObject({ ok: false, status: 'done', aborted_at: null });
  });

  it('abort skips the rest', async () => {
    const played = await playSuite(['ok', fate], { on_case_failure: 'abort' });
    expect(played.lines.slice(1)).toEqual([`b 1 resume ${status}`, 'c 0 - skipped']);
    expect(played).toMatchObject({ status: 'aborted', aborted_at: 'b', summary: { runs: 2 } });
  });
});

it.each(['restart_retry', 'abort'])(
  'a hand-off goes on to the next case under %s',
  async (policy) => {
    const played = await playSuite(['agent'], { on_case_failure: policy });
    expect(played.lines.slice(0, 2)).toEqual(['a 1 full agent_required', 'b 1 full completed']);
    expect(played).toMatchObject({ ok: false, summary: { agent_required: 1, failed: 0 } });
  },
);

it.each(['stop', 'stop-at-landing'])('"%s" skips the rest, and fails nothing', async (fate) => {
  const played = await playSuite(['ok', fate]);
  expect(played.lines.slice(1)).toEqual(['b 1 resume stopped', 'c 0 - skipped']);
  expect(played).toMatchObject({ status: 'stopped', aborted_at: 'b', summary: { failed: 0 } });
});

it('fails a completed run that missed case_entry, which a recipe does not have', async () => {
  const { cases } = await playSuite([], {
    cases: ['a', 'recipe'],
    case_entry: 'Own',
    max_retries: 0,
  });
  expect(cases).toMatchObject([
    { ok: false, error: expect.stringContaining("ended at 'Begin' and never reached 'Own'") },
    { ok: true },
  ]);
});

it('starts cold after a crash, unless a landing shows that the app came back', async () => {
  expect((await playSuite(['crash-and-complete'], { landing: null })).cases[1].boot).toBe('full');
  expect((await playSuite(['crash-and-complete'])).cases[1].boot).toBe('resume');
});

describe('a device problem fails no case', () => {
  it.each(['lost', 'lost-at-landing'])('"%s" ends the suite', async (fate) => {
    const played = await playSuite(['ok', fate]);
    expect(played.lines.slice(1)).toEqual(['b 1 resume error', 'c 0 - skipped']);
    expect(played).toMatchObject({
      status: 'device_problem',
      summary: { failed: 0, findings: 0, device_problems: 1 },
    });
  });

  it('a hiccup gets one more try under any policy, which is not flaky', async () => {
    const played = await playSuite(['hiccup'], { on_case_failure: 'abort' });
    expect(played).toMatchObject({ ok: true, summary: { flaky: 0, failed: 0, runs: 4 } });
    expect((await playSuite(['hiccup', 'hiccup'])).status).toBe('device_problem');
  });

  it('hiccups in two cases in a row end the suite', async () => {
    const { lines } = await playSuite(['hiccup', 'hiccup', 'hiccup', 'hiccup']);
    expect(lines.slice(-2)).toEqual(['b 2 full error', 'c 0 - skipped']);
  });

  it('a hiccup uses up no retry', async () => {
    expect((await playSuite(['hiccup', 'fail'])).ok).toBe(true);
  });
});
