import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { startCli } from '../../testing/cli.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { chromiumPath, openWorkbench, serveProject } from '../../testing/workbench.ts';

const expectedErrors = /WebSocket connection/;

it.runIf(process.platform === 'linux')('open says why there is no window, and serves', async () => {
  const cli = startCli([scratchFolder()]);
  const url = await cli.said(/http:\S+(?=\n)/);
  expect((await fetch(url, { redirect: 'manual' })).status).toBe(303);
  cli.pressCtrlC();
  const { code, stderr, json } = await cli.exit;
  expect([code, json.url]).toEqual([130, url]);
  expect(stderr).toContain('There is no display');
});

describe.skipIf(!chromiumPath)('in a browser', () => {
  it('a page gets back in once the restarted server has been opened', async () => {
    const { page, project, server, url } = await openWorkbench({ expectedErrors });
    await page.getByRole('button', { name: /^Project:/ }).waitFor();
    server.pressCtrlC();
    await server.exit;
    const banner = page.getByRole('alert').filter({ hasText: 'open the address' });
    await banner.waitFor();

    const restarted = await serveProject(project, {}, Number(new URL(url).port));
    await (await page.waitForEvent('websocket')).waitForEvent('close');
    expect(await banner.isVisible()).toBe(true);
    await (await page.context().newPage()).goto(restarted.url);
    await banner.waitFor({ state: 'detached' });
  });

  it('Ctrl-C stops a run, which still writes its report', async () => {
    const { page, project, server } = await openWorkbench({ device: 'sim', expectedErrors });
    const written = () => readdirSync(project, { recursive: true }).map((file) => basename(file));
    await page.getByRole('banner').getByRole('button', { name: 'Run', exact: true }).click();
    await expect.poll(written).toContain('trace.jsonl');
    server.pressCtrlC();
    expect((await server.exit).code).toBe(130);
    expect(written()).toContain('report.html');
  });

  it('a new project opens, and the old one is recent', async () => {
    const { page, project } = await openWorkbench();
    const menu = (name) => page.getByRole('button', { name: `Project: ${name}` });
    const folder = join(scratchFolder(), 'Second game');

    await menu(basename(project)).click();
    await page.getByRole('menuitem', { name: 'Open project…' }).click();
    await page.getByLabel('Folder').fill(folder);
    await page.keyboard.press('Enter');
    await page.getByText(`There is no folder ${folder}`).waitFor();
    await page.keyboard.press('Escape');

    await menu(basename(project)).click();
    await page.getByRole('menuitem', { name: 'New project…' }).click();
    await page.getByLabel('Folder').fill(folder);
    await page.keyboard.press('Enter');
    await page.getByRole('banner').getByText('first-task').waitFor();

    await menu('Second game').click();
    await page.getByRole('menuitem', { name: basename(project) }).click();
    await expect.poll(() => page.title()).toBe(`${basename(project)} – Playproof`);
  });
});
