import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { stdioAgent } from '../testing/agent.ts';
import { playproof, startCli } from '../testing/cli.ts';
import { LOBBY_TASK, lobbyTask } from '../testing/lobby-task.ts';
import { playsVariants } from '../testing/variants.ts';
import { demoProject, workbenchArguments } from '../testing/workbench.ts';

const SLOW = { timeout: 120_000 };

it('debugs, explains, repairs and retests in a terminal', SLOW, async () => {
  const project = demoProject(lobbyTask('Open the settings', 'Settings are open'));
  const here = workbenchArguments(project, {});
  const device = '--device=sim:bugs=moved-button';
  const { child, said, exit } = startCli(['run', 'a-visit', '--break', 'Lobby', device, ...here]);
  await said(/Paused before Lobby/);
  child.stdin.write('m\n');
  await said(/✓ +\d +Lobby[^]*1 of 7 nodes match/);
  child.stdin.write('\n');
  await said(/Paused waiting for Open the settings.*\nOutside its ROI\. /);
  child.stdin.end();
  const failed = await exit;
  expect(failed.code).toBe(1);
  expect(failed.stderr).toMatch(/Cause: Outside its ROI.*\n.*playproof repair a-visit/);

  expect(await playproof(['retest', ...here])).toMatchObject({
    code: 1,
    json: { tried: 6, flagged: 1 },
  });
  const offer = await playproof(['repair', 'a-visit', ...here]);
  expect(offer.json.diagnosis).toEqual(failed.json.findings[0].diagnoses[0]);
  expect((await playproof(['repair', 'a-visit', '--apply', 'move_roi', ...here])).code).toBe(0);
  const retested = await playproof(['retest', 'a-visit', ...here]);
  expect(retested.code).toBe(0);
  expect(retested.stderr).toMatch(/Open the settings +ok .*\n.*Settings are open +untried/);
});

it('lets an agent pause at a miss, repair the node and go on', SLOW, async () => {
  const project = demoProject(lobbyTask('Open the mail', 'Claim all', 'Mail is claimed'));
  const agent = await stdioAgent(
    workbenchArguments(project, { device: 'sim:bugs=renamed-button' }),
  );
  const task = { task: 'a-visit' };
  expect(
    await agent.call('start_task', { name: 'a-visit', breakpoints: ['Claim al'] }),
  ).toMatchObject({
    error: expect.stringContaining('Did you mean "Claim all"'),
  });
  const { run_id } = await agent.call('start_task', {
    name: 'a-visit',
    breakpoints: ['Claim all'],
  });
  const { status, paused } = await agent.call('get_run_status', { run_id, wait_s: 55 });
  expect({ status, paused }).toMatchObject({ status: 'running', paused: { reason: 'miss' } });
  expect((await agent.call('match_nodes', task)).nodes.some(({ hit }) => hit)).toBe(false);

  const offer = await agent.call('propose_repairs', { ...task, run: run_id });
  expect(offer.diagnosis).toEqual(paused.diagnoses[0]);
  await agent.call('apply_repair', { ...task, run: run_id, kind: offer.repairs[0].kind });
  expect(await agent.call('debug_run', { run_id, action: 'step' })).toMatchObject({
    paused: { reason: 'step', node: 'Mail is claimed' },
  });
  expect(await agent.call('debug_run', { run_id, action: 'continue' })).toMatchObject({
    status: 'done',
    result: { findings: [] },
  });

  const { nodes } = await agent.call('retest_task', { ...task, node: 'Claim all' });
  expect(nodes).toMatchObject([{ status: 'ok' }]);
  const { gaps, log } = await agent.call('get_timeline', { run: run_id });
  expect(gaps).toEqual([]);
  expect(log.map(({ message }) => message)).toContain('mail claimed: 300 gold');
  expect(await agent.call('get_timeline', { run: project })).toMatchObject({ ok: false });
});

it.runIf(playsVariants)(
  'sweeps the screens of a run for the faults of missing-translation',
  SLOW,
  async () => {
    const project = demoProject({ 'config.yaml': { findings: { video_after_s: 0 } } });
    const file = join(project, 'task_definitions/smoke.json');
    // Reading every screen slows the game on a small machine.
    const { budgets: _, ...smoke } = JSON.parse(readFileSync(file, 'utf8'));
    writeFileSync(
      join(project, LOBBY_TASK),
      JSON.stringify({ ...smoke, text_sweep: { rule_out: ['han'] } }),
    );
    const device = 'sim:bugs=missing-translation';
    const { json } = await playproof([
      'run',
      'a-visit',
      ...workbenchArguments(project, { device }),
    ]);
    expect(json.status).toBe('completed');
    expect(json.findings.map(({ extra }) => `${extra.kind} ${extra.token}`)).toEqual([
      'placeholder %s',
      'wrong_script 纸灯笼',
      'null_value null',
      'raw_key mail_festival_title',
      'placeholder {0}',
      'null_value NaN',
    ]);
    for (const { marks, evidence } of json.findings) {
      expect(marks).toHaveLength(1);
      expect(evidence.screenshot).toMatch(/text_fault\.png$/);
    }
  },
);
