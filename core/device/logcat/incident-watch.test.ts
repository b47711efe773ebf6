import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Listeners } from '../../base/listeners.ts';
import { unstoppable } from '../../base/waiting.ts';
import { IncidentWatch } from './incident-watch.ts';
import { parseLogLine } from './log-line.ts';

async function watching(lines) {
  const log = { entries: new Listeners(), finish: async () => {} };
  const watch = new IncidentWatch(log, {
    focusTitle: async () => 'Application Not Responding: a.game',
  });
  const incidents = [];
  watch.incidents.add((incident) => incidents.push(incident));
  for (const line of lines) log.entries.emit(parseLogLine(line));
  await watch.finish(unstoppable());
  return { watch, incidents, log };
}

const thrown = (pid, cause) => `1.000 ${pid} 1 E Unity: ${cause}`;

describe('IncidentWatch', () => {
  it('reports once an exception that comes on every frame', async () => {
    const lines = [1, 2, 3].map((index) => thrown(7, `RangeException: index ${index}`));
    expect((await watching(lines)).incidents).toMatchObject([{ cause: 'RangeException: index 1' }]);
  });

  it("lets no flood from one process hide another's exception", async () => {
    const flood = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (kind) => thrown(7, `${kind}Exception`));
    const { incidents } = await watching([...flood, thrown(42, 'NullReferenceException')]);
    expect(incidents.map(({ pid }) => pid)).toEqual([...Array(20).fill(7), 42]);
  });

  it('waits for a second ANR as for the first, and for a log that is behind', async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const anr = '1.000 9 9 E ActivityManager: ANR in a.game';
    const { watch, log } = await watching([anr]);
    await vi.advanceTimersByTimeAsync(30_000);

    const settled = [];
    void watch.awaitLateAnr(unstoppable()).then(() => settled.push('ANR'));
    void watch.accountOf(7, unstoppable()).then((account) => settled.push(account));
    await vi.advanceTimersByTimeAsync(1000);
    expect(settled).toEqual([]);
    for (const line of [anr, '2.000 7 7 E AndroidRuntime: FATAL EXCEPTION: main'])
      log.entries.emit(parseLogLine(line));
    await vi.advanceTimersByTimeAsync(300);
    expect(settled).toEqual(['ANR', 'reported']);
  });

  it("accounts for a process by its crash, or else by the system's lines on it", async () => {
    const { watch } = await watching([
      '1.000 7 7 E AndroidRuntime: FATAL EXCEPTION: main',
      '1.000 7 7 E AndroidRuntime: Process: a.b, PID: 7',
      "1.000 9 9 I lowmemorykiller: Kill 'com.game' (42), uid 10123",
      '1.000 9 9 I ActivityManager: Killing 421:com.other/u0a1 (adj 900): empty',
      '1.000 9 9 I ActivityManager: Process com.game (pid 42) has died: fg  TOP',
    ]);
    expect(await watch.accountOf(7, unstoppable())).toBe('reported');
    expect(await watch.accountOf(42, unstoppable())).toEqual([
      expect.stringContaining("Kill 'com.game'"),
      expect.stringContaining('has died: fg'),
    ]);
  });
});
