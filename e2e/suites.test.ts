import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { playproof } from '../testing/cli.ts';
import { demoProject } from '../testing/workbench.ts';

// That the demo suite passes is shown in the workbench, by workbench/suites.test.ts.

const read = (name) => JSON.parse(readFileSync(installedPath('task_definitions', name), 'utf8'));
const demo = read('suites/lobby.json');

it.each([
  [
    'restart_retry',
    ['case-shop full failed', 'case-shop full completed', 'case-screen resume completed'],
  ],
  ['restart_continue', ['case-shop full failed', 'case-screen full completed']],
  ['abort', ['case-shop full failed', 'case-screen null skipped']],
])('after a crash, the demo suite does as %s says', async (on_case_failure, attempts) => {
  // Where it is not tried again, the step after the crash need not be awaited for long.
  const shop = read('case-shop.json');
  if (on_case_failure !== 'restart_retry') shop.nodes['Gold went down'].timeout_ms = 1000;
  const project = demoProject({
    'task_definitions/case-shop.json': shop,
    'task_definitions/suites/lobby.json': {
      ...demo,
      on_case_failure,
      cases: ['case-shop', 'case-screen'],
    },
    'config.yaml': { findings: { video_after_s: 0 } },
  });
  const junit = join(project, 'junit.xml');
  const flags = ['--project', project, '--device', 'sim:bugs=crash', '--junit', junit];
  const { code, json, stderr } = await playproof(['suite', 'lobby', ...flags]);

  expect(json.cases.map((each) => `${each.case} ${each.boot} ${each.status}`)).toEqual(attempts);
  expect(json.cases[0].findings[0]).toMatchObject({ type: 'crash', severity: 'critical' });
  expect([code, json.ok]).toEqual([1, on_case_failure === 'restart_retry']);
  expect(stderr).toContain(`Index: ${json.report_html_path}`);
  expect(readFileSync(junit, 'utf8')).toContain('tests="2" failures="1" errors="0"');
});

it('refuses a second --device', async () => {
  const { code, stderr } = await playproof([
    '--device=sim',
    'suite',
    'lobby',
    '--device=sim:seed=2',
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('A suite runs on one device')]);
});
