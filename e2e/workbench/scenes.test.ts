import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Tester } from '../../testing/mirror.ts';
import { act, taskOf } from '../../testing/task-parts.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

it.skipIf(!chromiumPath)('teaches scenes, trusts a plug-in and picks a colour', async () => {
  const files = {
    'task_definitions/look.json': taskOf({ Look: act('none') }),
    'plugins/never.js': `export default (api) => api.registerProbe({ label: 'credits', probe() {} });`,
  };
  const { page, project } = await openWorkbench({ files, device: 'sim' });
  const tester = new Tester(page);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const expectNow = (scene) => page.getByText(`Now: ${scene}`).waitFor();
  async function teach(label) {
    await expectNow('unknown');
    await button('Teach this screen').click();
    await page.getByRole('dialog').getByRole('textbox').fill(label);
    await page.keyboard.press('Enter');
    await expectNow(label);
  }

  await tester.see('Terms of Service');
  await page.getByRole('tab', { name: 'Scenes' }).click();
  await teach('terms');
  await page.getByRole('alert').getByText('plugins/never.js').waitFor();
  await button('Trust this project').click();
  await page.getByText('From a plug-in').waitFor();

  await page.locator('.react-flow__node').click();
  await page.getByRole('combobox', { name: 'Look for' }).selectOption({ label: 'A colour' });
  await button('Pick a colour from the mirror').click();
  await page.mouse.move(...(await tester.at(0.15, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await tester.at(0.3, 0.53)), { steps: 3 });
  await page.mouse.up();
  await page.locator('.swatch').waitFor();
  await page.keyboard.press('Control+s');
  const saved = () => JSON.parse(readFileSync(join(project, 'task_definitions/look.json'), 'utf8'));
  // The dialog's paper.
  const light = expect.toSatisfy((level) => level > 180);
  await expect
    .poll(() => saved().nodes.Look.recognition)
    .toMatchObject({ type: 'color', rgb: [light, light, light] });

  await button('Press Home').click();
  await teach('home');
  await button('Remove example.png').first().click();
  await expectNow('unknown');
});
