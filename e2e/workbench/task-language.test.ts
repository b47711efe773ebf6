import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

describe.skipIf(!chromiumPath)('the workbench', () => {
  it('imports a pipeline, edits its calls and actions, and runs a task with a parameter', async () => {
    const greet = {
      recognition: { type: 'always' },
      action: { type: 'none' },
      finding: { message: '${name}' },
    };
    const files = {
      'task_definitions/greet.json': {
        entry: 'Greet',
        params: { name: 'nobody', loud: false },
        nodes: { Greet: greet },
      },
      'config.yaml': { findings: { enabled: false } },
    };
    const { page, project } = await openWorkbench({ files, device: 'sim' });
    const button = (name) => page.getByRole('button', { name, exact: true });
    const dialog = page.getByRole('dialog');

    await button('Run with other parameters').click();
    await dialog.getByRole('checkbox', { name: 'loud' }).check();
    await dialog.getByLabel('name').fill('');
    await page.keyboard.press('Enter');
    await dialog.getByText('The parameter "name" is empty').waitFor();
    await dialog.getByLabel('name').fill('Hello Zoë');
    await page.keyboard.press('Enter');
    await page.getByText('Hello Zoë').first().waitFor();

    const pipeline = {
      Start: { next: ['[JumpBack]Gift', '[JumpBack]Ad', 'End'], max_hit: 2 },
      Gift: {},
      Ad: {},
      End: {},
    };
    await button('Import a MaaFramework pipeline').click();
    await dialog
      .getByLabel('Folder or file')
      .and(page.locator(':focus'))
      .fill(scratchFolder({ 'pipeline/a.json': pipeline }));
    await button('Import').click();
    await dialog.getByText('max_hit').waitFor();
    await dialog.getByRole('button', { name: 'Start' }).click();

    await button('Remove: Ad').click();
    await button('Come back here after End and its steps').click();
    await page.getByLabel('Action', { exact: true }).selectOption({ label: 'Fill in a field' });
    await page.getByLabel('Text to type').fill('Juniper');
    await page.keyboard.press('Control+s');
    const saved = () =>
      JSON.parse(readFileSync(join(project, 'task_definitions/Start.json'), 'utf8')).nodes.Start;
    await expect.poll(saved).toMatchObject({
      next: ['Gift', 'End'],
      calls: ['Gift', 'End'],
      action: { name: 'set_text_field', params: { text: 'Juniper' } },
    });
  });
});
