import { expect, it } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof, runArguments } from '../testing/cli.ts';
import { readAs } from '../testing/ocr-text.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { act, ALWAYS, taskOf } from '../testing/task-parts.ts';

const TASK = taskOf({ A: { recognition: ALWAYS, action: { type: 'custom', name: 'grant_gold' } } });
const registering = (name) => `export default (api) => api.registerAction('${name}', () => {});`;

it("runs the example's action, but only when it is trusted", async () => {
  const run = ['run', 'hold', '--project', installedPath('examples', 'plug-in')];
  const refused = await playproof(run);
  expect([refused.code, refused.json.error]).toEqual([2, expect.stringContaining('--trust')]);
  const { json } = await playproof([...run, '--trust', '--device', 'sim']);
  expect(json.status).toBe('completed');
  expect(json.steps[0].results[0].stdout).toMatch(readAs('Held "I have read the terms".'));
});

// With no adb server, a run that went for a device would end with 3.
it.each([
  [{ 'plugins/a.ts': '\n\nexport default (: => 1' }, /a\.ts:3.*did not load/],
  [
    { 'plugins/a.ts': registering('grant_gold'), 'plugins/b.js': registering('grant_gold') },
    /b\.js:1.*"grant_gold" already/,
  ],
  [{ 'plugins/a.ts': registering('grant_golds') }, /t\.json:\d+.*Did you mean "grant_golds"/],
  [{ 'task/custom_actions/gold.py': '' }, /Python is not run/],
])('refuses a run before it wants a device (%#)', async (files, message) => {
  const project = scratchFolder({ 'task_definitions/t.json': TASK, ...files });
  const { code, json } = await playproof(['run', 't', '--project', project, '--trust']);
  expect([code, json.error]).toEqual([2, expect.stringMatching(message)]);
});

it("sends a project's own scrcpy server to the phone only when it is trusted", async () => {
  const { serverPort: adbPort } = await startSimulator();
  const config = { capture: { scrcpy: { server_jar: 'missing.jar' } } };
  const run = runArguments(taskOf({ A: act('key', { keycode: 3 }) }), config);
  const warned = await playproof(run, { adbPort });
  expect(warned.stderr).toMatch(/"server_jar" is left out.*--trust/);
  expect(warned.stderr).not.toContain('missing.jar');
  expect((await playproof([...run, '--trust'], { adbPort })).stderr).toContain('missing.jar');
});

it("fails the step on an error in a plug-in's timer or promise, and keeps its log off stdout", async () => {
  const { serverPort: adbPort } = await startSimulator();
  for (const stray of ['setTimeout(() => null.x)', '(async () => null.x)()']) {
    const plugin = `export default (api) => api.registerAction('grant_gold', () => {
      console.log('Granting');
      ${stray};
      return new Promise(() => {});
    });`;
    const project = scratchFolder({ 'task_definitions/t.json': TASK, 'plugins/a.ts': plugin });
    const run = await playproof(['run', 't', '--project', project, '--trust'], { adbPort });
    expect(run.json.error).toContain('"grant_gold" failed at plugins/a.ts:3: Cannot read');
    expect(run.stderr).toContain('Granting');
  }
});
