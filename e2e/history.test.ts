import { expect, it } from 'vitest';
import { playproof } from '../testing/cli.ts';
import { daysAgo, pastReport, writeReport } from '../testing/past-runs.ts';
import { scratchFolder } from '../testing/scratch.ts';

it('tells of past runs on the command line, and lets no text steer the terminal', async () => {
  const out = scratchFolder();
  const task = 'shop\u001b[2J';
  const findings = [{ type: 'watchdog', message: 'Error\u001b]0;title\u0007\n502' } as const];
  writeReport(out, pastReport({ at: daysAgo(3), build: 1, task, path: ['__proto__'] }));
  writeReport(out, pastReport({ at: daysAgo(0), build: 2, task, path: ['__proto__'], findings }));
  const ask = (...args: string[]) => playproof([...args, '--out', out]);

  const [bugs, health, runs] = await Promise.all([
    ask('findings', '--new'),
    ask('health', task, '--days', '2'),
    ask('runs', '--limit', '1'),
  ]);
  expect(bugs.json).toMatchObject({ findings: [{ state: 'new', count: 1 }] });
  expect(bugs.stderr).toMatch(/New in this build \(1\)\n +error +Watchdog: Error.* 502\n/);
  expect(health.json).toMatchObject({ [task]: { runs: 1 } });
  expect(health.stdout).toContain('"__proto__": {');
  expect(runs.json).toMatchObject({ runs: [{ app: { version_code: 2 } }], more: true });
  expect(runs.stderr).toMatch(/shop +pixel +1\.2\.0 \(2\) +completed +1 error/);
  expect(bugs.stderr + health.stderr + runs.stderr).not.toContain('\u001b');
});
