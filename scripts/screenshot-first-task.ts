import type { Page } from 'playwright-core';
import { installedPath } from '../core/base/installation.ts';
import type { Box } from '../core/model/geometry.ts';
import { withServedPage } from '../testing/served-page.ts';

// Follows docs/first-task.md word for word, and takes its pictures.

const GAME_WIDTH = 720;
/** A person takes this long to see the next screen. */
const GLANCE_MS = 1500;
const BACK: Box = [36, 36, 104, 100];

const pathOf = (name: string): string => installedPath('docs', 'images', `${name}.png`);

async function onPhone(page: Page, [x1, y1, x2, y2]: Box): Promise<void> {
  await page.waitForTimeout(GLANCE_MS);
  const screen = await page.getByRole('application', { name: 'Phone screen' }).boundingBox();
  if (!screen) throw new Error('The mirror does not show.');
  const scale = screen.width / GAME_WIDTH;
  await page.mouse.move(screen.x + x1 * scale, screen.y + y1 * scale);
  await page.mouse.down();
  await page.mouse.move(screen.x + x2 * scale, screen.y + y2 * scale, { steps: 3 });
  await page.mouse.up();
}

const options = {
  device: 'sim:bugs=unknown-popup+network-error',
  viewport: { width: 1440, height: 860 },
  colorScheme: 'light',
} as const;

await withServedPage(options, async ({ page, url }) => {
  const press = (name: string | RegExp): Promise<void> =>
    page.getByRole('button', { name, exact: true }).click();
  const propose = async (box: Box): Promise<void> => {
    await onPhone(page, box);
    await page.getByRole('radiogroup', { name: 'Recognise it by' }).waitFor();
  };
  const draw = async (box: Box, { choice = '', typed = '' } = {}): Promise<void> => {
    await propose(box);
    if (choice) await page.getByText(choice).click();
    await page.keyboard.type(`${typed}\n`);
  };
  const plant = async (...toggled: string[]): Promise<void> => {
    await press(/^Device/);
    for (const bug of toggled) await page.getByLabel(bug).click();
    await press('Use the simulated phone');
    await page.waitForTimeout(3 * GLANCE_MS);
  };
  page.setDefaultTimeout(45_000);
  await page.goto(url);

  await plant('An advert covers the shop', 'Network error on "Claim all"');
  await press('New task');
  await page.keyboard.type('shopping\n');

  await press('Pick');
  await propose([205, 695, 590, 745]);
  await page.screenshot({ path: pathOf('first-pick') });
  await page.keyboard.press('Enter');
  await draw([280, 815, 440, 873]);
  await draw([260, 648, 460, 697], { choice: 'Tap and type', typed: 'Mo' });
  await draw([270, 777, 450, 835]);
  await draw([275, 775, 445, 835]);
  await draw([80, 1066, 200, 1172]);
  await draw([484, 266, 654, 322]);
  await draw([450, 740, 547, 800]);
  await draw(BACK, { typed: 'Back' });
  await draw([300, 1076, 416, 1168]);
  await draw([258, 1090, 466, 1142]);
  await draw([247, 928, 473, 973], { choice: 'Only wait for it' });
  await draw(BACK, { typed: 'Back' });
  await draw([619, 37, 681, 99], { typed: 'Gear' });
  await draw([261, 47, 463, 106], { choice: 'Only wait for it' });

  await page.waitForTimeout(GLANCE_MS);
  await press('Run');
  await page.getByRole('button', { name: 'Open report' }).waitFor();
  await page.screenshot({ path: pathOf('first-run') });
  await page.getByText('Completed', { exact: true }).waitFor();

  await plant('Crashes on "Buy"');
  await press('Run');
  await page
    .getByText(/FATAL EXCEPTION/)
    .first()
    .waitFor();
});
