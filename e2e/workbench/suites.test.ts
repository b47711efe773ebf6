import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { installedPath } from '../../core/base/installation.ts';
import { chromiumPath, demoProject, openWorkbench } from '../../testing/workbench.ts';

const SUITE = 'task_definitions/suites/lobby.json';

it.skipIf(!chromiumPath)('the demo suite is edited, passes, and leads to its reports', async () => {
  const demo = readFileSync(installedPath(SUITE), 'utf8');
  const project = demoProject({ [SUITE]: `// Every night\n${demo}` });
  const { page } = await openWorkbench({ project, device: 'sim' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('lobby').click();

  await page.getByLabel('First node of each case').selectOption('Start afresh');
  await page.getByText('In the task "case-shop", the node "Start afresh" is "always"').waitFor();
  await button('Undo').click();
  await button('Move up: Case 2').click();
  await page.getByLabel('When a case fails').selectOption('abort');
  await page.getByLabel('Wait for it up to (ms)').fill('9000');
  const draft = () => readFileSync(join(project, 'outputs/drafts/suites/lobby.json'), 'utf8');
  await expect.poll(draft, { timeout: 10_000 }).toContain('9000');
  await button('Run the suite').click();

  await page.getByText('Running case 1 of 3').waitFor();
  const saved = readFileSync(join(project, SUITE), 'utf8');
  expect(saved).toMatch(/^\/\/ Every night\n/);
  expect(JSON.parse(saved.slice(saved.indexOf('{')))).toMatchObject({
    cases: ['case-shop', 'case-screen', { task: 'case-screen' }],
    case_entry: 'Begin the case',
    on_case_failure: 'abort',
    landing: { template: 'battle', timeout_ms: 9000 },
  });

  await button('Open the index').first().click({ timeout: 45_000 });
  const frame = page.frameLocator('iframe');
  expect(await frame.locator('h1').textContent()).toBe('Finished: 3 passed');
  expect(await frame.locator('h3').last().textContent()).toContain('button=');
  expect(await page.getByRole('tab', { name: 'Canvas' }).count()).toBe(0);
  expect(await frame.getByText('warm start').count()).toBe(2);
  await frame.getByRole('link', { name: 'Open the report' }).first().click();
  await frame.getByRole('heading', { name: 'Completed, with no findings' }).waitFor();
});
