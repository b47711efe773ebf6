import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { httpAgent, stdioAgent } from '../../testing/agent.ts';
import { playproof } from '../../testing/cli.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { stepCard } from '../../testing/step-card.ts';
import { see, taskOf } from '../../testing/task-parts.ts';
import { chromiumPath, openWorkbench, workbenchArguments } from '../../testing/workbench.ts';

describe.skipIf(!chromiumPath)('an open workbench', () => {
  it('gives settings to copy, and shows what agents on both transports and the CLI do', async () => {
    const home = scratchFolder({ 'settings.json': { download_scrcpy_server: false } });
    const env = { PLAYPROOF_SETTINGS: join(home, 'settings.json') };
    const { page, project, url } = await openWorkbench({ device: 'sim', env });
    const card = (step) => stepCard(page, step);

    await page.getByRole('banner').getByRole('button', { name: 'Connect an agent' }).click();
    const shown = async () =>
      JSON.parse(await page.getByRole('dialog').locator('pre:visible').textContent()).mcpServers
        .playproof;
    expect(await shown()).toEqual({ type: 'http', url: new URL('/mcp', url).href });
    await page.getByRole('dialog').getByRole('checkbox').check();
    expect((await shown()).headers.Authorization).toBe(
      `Bearer ${new URL(url).searchParams.get('token')}`,
    );
    await page.getByRole('tab', { name: 'By command' }).click();
    const { args } = await shown();
    await page.keyboard.press('Escape');

    const agents = {
      http: await httpAgent(url),
      stdio: await stdioAgent(args.slice(args.indexOf('mcp') + 1), { env }),
    };
    for (const [name, agent] of Object.entries(agents)) {
      const task = taskOf({
        [`Terms by ${name}`]: see('Terms of Service', { next: ['Never'], timeout_ms: 30_000 }),
        Never: see('Never', { timeout_ms: 50_000 }),
      });
      await agent.call('save_task', { name, task_json: JSON.stringify(task) });
      await card(`Terms by ${name}`).waitFor();

      const { run_id } = await agent.call('start_task', { name });
      await card('Never').locator('[data-progress=awaited]').waitFor();
      await page.getByRole('banner').getByRole('button', { name: 'Stop' }).click();
      expect(await agent.call('get_run_status', { run_id, wait_s: 20 })).toMatchObject({
        status: 'stopped',
      });
    }

    await agents.stdio.call('install_apk', { file: 'game.apk' });
    await page.getByRole('tab', { name: 'Agents' }).click();
    await page
      .locator('.agent-call', { hasText: 'install_apk' })
      .getByRole('img', { name: 'Refused' })
      .waitFor();

    const run = playproof(['run', 'http', ...workbenchArguments(project, { device: 'sim' })], {
      env,
    });
    await card('Terms by http').waitFor();
    await card('Never').locator('[data-progress=awaited]').waitFor();
    await page.getByRole('banner').getByRole('button', { name: 'Stop' }).click();
    expect(await run).toMatchObject({ code: 130, json: { status: 'stopped' } });
  });
});
