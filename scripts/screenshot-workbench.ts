import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { installedPath } from '../core/base/installation.ts';
import { measureRun } from '../testing/measured-run.ts';
import { withServedPage } from '../testing/served-page.ts';

// Takes the manual's pictures, from runs of the demo task against a game with bugs.

const pathOf = (name: string): string => installedPath('docs', 'images', `${name}.png`);

const options = {
  device: 'sim:bugs=unknown-popup+network-error',
  viewport: { width: 1440, height: 860 },
  colorScheme: 'dark',
} as const;

await withServedPage(options, async ({ page, url }) => {
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  await page.getByRole('application', { name: 'Phone screen' }).waitFor();
  await page.getByRole('button', { name: 'Run', exact: true }).click();

  await page.getByRole('button', { name: 'Open report' }).waitFor();

  await page.getByRole('tab', { name: 'Findings' }).click();
  await page.getByRole('tab', { name: 'Templates' }).click();
  await page.getByRole('button', { name: 'Press Back' }).click();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('Go to battle\n');
  await page
    .getByRole('group', { name: 'Live score' })
    .getByText(/(0\.99|1\.00), needs/)
    .waitFor();
  await page.screenshot({ path: pathOf('workbench') });
});

await withServedPage(
  { ...options, device: 'sim:bugs=crash', colorScheme: 'light' },
  async ({ page, url }) => {
    const button = (name: string): Promise<void> =>
      page.getByRole('button', { name, exact: true }).click();
    const teach = async (label: string): Promise<void> => {
      await page.getByText('Now: unknown').waitFor();
      await button('Teach this screen');
      await page.getByRole('dialog').getByRole('textbox').fill(label);
      await page.keyboard.press('Enter');
      await page.getByText(`Now: ${label}`).waitFor();
    };
    page.setDefaultTimeout(90_000);
    await page.goto(url);
    await page.getByRole('application', { name: 'Phone screen' }).waitFor();
    await button('Run');
    await button('Open report');
    const report = await page.locator('iframe').getAttribute('src');

    await page.getByRole('tab', { name: 'Canvas' }).click();
    await page.getByRole('tab', { name: 'Scenes' }).click();
    await teach('settings');
    await button('Press Back');
    await teach('lobby');
    await page.screenshot({ path: pathOf('scenes') });

    await page.setViewportSize({ width: 1100, height: 900 });
    await page.goto(new URL(report ?? '', url).href);
    await page.locator('video[poster]').waitFor();
    await page.screenshot({ path: pathOf('report') });
  },
);

await withServedPage({ ...options, device: 'sim', colorScheme: 'light' }, async ({ page, url }) => {
  await page.goto(url);
  await page.getByRole('application', { name: 'Phone screen' }).waitFor();
  await page.getByRole('tab', { name: 'Agents' }).click();

  const client = new Client({ name: 'manual', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url)));
  const calls = [
    ['launch_app', { package: 'dev.playproof.lanternisle', restart: true }],
    ['act', { action: 'wait', target: { text: 'Accept' } }],
    ['act', { action: 'tap', target: { text: 'I have read the terms' } }],
    ['act', { action: 'tap', target: { text: 'Accept' } }],
    ['install_apk', { file: '../game.apk' }],
    ['save_actions_as_task', { name: 'accept-terms' }],
    ['run_task', { name: 'accept-terms' }],
  ] as const;
  for (const [name, input] of calls) await client.callTool({ name, arguments: input });
  await client.close();
  await page.getByRole('tab', { name: 'Agents' }).click();
  await page.screenshot({ path: pathOf('agents') });
});

await withServedPage(
  { ...options, device: 'sim:bugs=restyled-icon', colorScheme: 'light' },
  async ({ page, url, project }) => {
    await measureRun(['smoke', '--project', project, '--device', 'sim']);
    page.setDefaultTimeout(90_000);
    await page.goto(url);
    await page.getByRole('application', { name: 'Phone screen' }).waitFor();
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByRole('button', { name: 'Open report' }).waitFor();
    await page.getByRole('button', { name: /Recognition timeout/ }).click();
    await page.locator('.playback video[data-is-late="false"]').waitFor();
    await page.screenshot({ path: pathOf('timeline') });

    await page.getByRole('button', { name: 'Repair', exact: true }).click();
    await page.getByRole('button', { name: 'Save and run' }).first().waitFor();
    await page.waitForLoadState('networkidle');
    await page.getByRole('dialog').screenshot({ path: pathOf('repair') });
  },
);

await withServedPage({ ...options, colorScheme: 'light' }, async ({ page, url }) => {
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.getByRole('application', { name: 'Phone screen' }).waitFor();
  await page.getByRole('tab', { name: 'Wall' }).click();
  await page.getByRole('button', { name: 'Add a simulated phone' }).click({ clickCount: 2 });
  await page.getByRole('button', { name: 'Run on 3 devices' }).click();
  await page.getByRole('menuitem', { name: 'The task "smoke", on each' }).click();
  const findings = page.getByRole('list', { name: 'Devices' }).getByRole('group');
  await findings.getByRole('img').first().waitFor();
  await page.screenshot({ path: pathOf('wall') });
});
