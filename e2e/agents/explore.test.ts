import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { GAME, startSimulator } from '../../simulator/testing/running-simulator.ts';
import { playproof } from '../../testing/cli.ts';
import { readAs } from '../../testing/ocr-text.ts';
import { playsVariants } from '../../testing/variants.ts';
import { demoProject } from '../../testing/workbench.ts';

it('gets past the terms and the name by itself, and maps what it saw', async () => {
  const args = ['explore', GAME, '--actions', '7', '--device', 'sim', '--project', demoProject()];
  const { code, json } = await playproof(args);
  expect([code, json.findings]).toEqual([0, []]);
  const names = json.map.screens.map(({ name }) => name);
  for (const title of ['Terms of Service', 'Name your keeper', 'Daily Gift']) {
    expect(names).toContainEqual(expect.stringMatching(readAs(title)));
  }
});

it.runIf(playsVariants)(
  'finds the planted crash with no model, never pays, and leaves a task that crashes again',
  async () => {
    const project = demoProject({ 'config.yaml': { findings: { video_after_s: 0 } } });
    const { serverPort: adbPort, process: simulator } = await startSimulator('bugs=crash');
    const common = ['--project', project, '--out', join(project, 'outputs')];
    const { code, json } = await playproof(['explore', GAME, '--until-crash', ...common], {
      adbPort,
    });

    expect(code).toBe(1);
    expect(json.findings).toMatchObject([{ type: 'crash' }]);
    expect(json.map.screens.map(({ name }) => name)).toContain('Night Market');
    expect(json.map.refused).toContainEqual(
      expect.objectContaining({ label: 'Pay $4.99', harm: 'pays' }),
    );
    const logged = simulator.events
      .filter(({ event }) => event === 'app')
      .map(({ message }) => message);
    expect(logged).toContain('screen: shop');
    expect(logged.join('\n')).not.toContain('real-money purchase');
    const page = readFileSync(json.report.report_html_path, 'utf8');
    expect(page).toMatch(/<svg[^]*Night Market[^]*<\/svg>/);

    const task = json.findings[0].evidence.task;
    const replay = await playproof(['run', task, '--device', 'sim:bugs=crash', ...common]);
    expect(replay.json.findings).toMatchObject([{ message: json.findings[0].message }]);
  },
  300_000,
);

it('fails, rather than passes, an app that it cannot see or that is not there', async () => {
  const exploring = (app) =>
    playproof(['explore', app, '--for', '2', '--device', 'sim:faults=secure-window']);
  const [black, absent] = await Promise.all([exploring(GAME), exploring('com.nope')]);
  expect([black.code, black.json.error]).toEqual([1, expect.stringContaining('forbids capture')]);
  expect([absent.code, absent.stderr]).toEqual([2, expect.not.stringContaining('Unhandled')]);
});
