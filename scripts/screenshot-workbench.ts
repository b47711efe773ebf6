import { installedPath } from '../core/base/installation.ts';
import { withServedPage } from '../testing/served-page.ts';

// Takes the README's picture: the demo task, run against a game with two bugs.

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
  await page.screenshot({ path: installedPath('docs', 'images', 'workbench.png') });
});
