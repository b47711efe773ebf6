import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

it.skipIf(!chromiumPath)(
  'makes a recipe, shows its problems, saves it, and draws it locked',
  async () => {
    const { page, project } = await openWorkbench({ files: {} });
    await page.getByRole('button', { name: 'New recipe' }).click();
    await page.getByRole('dialog').getByLabel('Name').fill('daily');
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.getByRole('textbox', { name: 'Recipe text' }).focus();
    await page.keyboard.press('Control+End');
    await page.keyboard.type('backk');
    await page.getByRole('button', { name: /Line 8.*Did you mean "back"/ }).waitFor();
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Control+s');
    const onDisk = () => readFileSync(join(project, 'task_definitions/daily.recipe'), 'utf8');
    await expect.poll(onDisk).toMatch(/home\nback$/);

    await page.getByRole('tab', { name: 'Canvas' }).click();
    await page.locator('.step-card', { hasText: 'back' }).click();
    await page.keyboard.press('Delete');
    await page.getByText('This step is a line of a recipe').waitFor();
    expect(await page.locator('.step-card').count()).toBe(2);
  },
);
