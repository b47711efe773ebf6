import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { playproof } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { variants } from '../testing/variants.ts';
import { demoProject } from '../testing/workbench.ts';

// That the demo suite passes is shown in the workbench, by workbench/suites.test.ts.

const read = (name) => JSON.parse(readFileSync(installedPath('task_definitions', name), 'utf8'));
const demo = read('suites/lobby.json');

it.each([
  [
    'restart_retry',
    ['case-shop full failed', 'case-shop full completed', 'case-screen resume completed'],
  ],
  ...variants(
    ['restart_continue', ['case-shop full failed', 'case-screen full completed']],
    ['abort', ['case-shop full failed', 'case-screen null skipped']],
  ),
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

function projectOfFourCases() {
  const wait = {
    recognition: { type: 'always' },
    action: { type: 'key', params: { keycode: 24 } },
    post_delay_ms: 5000,
  };
  const quick = { ...wait, post_delay_ms: 0 };
  const task = (node) => ({
    entry: 'Start',
    nodes: {
      Start: { ...quick, next: ['Begin'] },
      Begin: { ...node, recognition: { type: 'blank_screen', inverse: true }, on_timeout: 'Start' },
    },
  });
  return scratchFolder({
    'task_definitions/quick.json': task(quick),
    'task_definitions/slow.json': task(wait),
    'task_definitions/suites/four.json': {
      cases: ['slow', 'quick', 'quick', 'quick'],
      resume_after: 'Start',
      case_entry: 'Begin',
      landing: null,
    },
    'config.yaml': { findings: { video_after_s: 0 }, adb: { reconnect_s: 0 } },
  });
}

it('shares a suite among phones, without one that is unauthorised or one whose cable is pulled', async () => {
  const devices = ['sim:faults=disconnect', 'sim', 'sim:faults=unauthorized'].map(
    (each) => `--device=${each}`,
  );
  const { code, json, stderr } = await playproof([
    'suite',
    'four',
    '--project',
    projectOfFourCases(),
    ...devices,
  ]);
  expect(stderr).toMatch(/goes on without one device\. .*sim-0003/);
  expect(json.cases.map((each) => `${each.index} ${each.device} ${each.status}`)).toEqual([
    '1 sim-0001 error',
    ...[1, 2, 3, 4].map((index) => `${index} sim-0002 completed`),
  ]);
  expect([code, json.summary.findings]).toEqual([0, 0]);
});

it('merges shards from other machines, and fails while one is missing', async () => {
  const project = projectOfFourCases();
  const downloads = join(project, 'downloads');
  const junit = join(project, 'junit.xml');
  const play = async (shard) => {
    const out = scratchFolder();
    await playproof([
      'suite',
      'four',
      '--project',
      project,
      '--device=sim',
      '--out',
      out,
      '--shard',
      `${shard}/2`,
    ]);
    cpSync(out, join(downloads, `shard ${shard}`), { recursive: true });
  };
  const merge = () => playproof(['merge', downloads, '--out', downloads, '--junit', junit]);

  await play(2);
  expect(await merge()).toMatchObject({
    code: 1,
    json: { status: 'unfinished', missing_shards: [1] },
  });
  await play(1);
  const { code, json } = await merge();
  expect([code, json.cases.map(({ index }) => index)]).toEqual([0, [1, 2, 3, 4]]);
  expect(readFileSync(junit, 'utf8')).toContain('tests="4" failures="0" errors="0" skipped="0"');
  const links = [...readFileSync(json.report_html_path, 'utf8').matchAll(/href="(.*?)"/g)];
  const pages = links.map(([, link]) =>
    join(dirname(json.report_html_path), decodeURIComponent(link)),
  );
  expect(pages.filter((page) => page.startsWith(downloads) && existsSync(page))).toHaveLength(4);
});
