import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { taskText } from '../../testing/authoring.ts';
import { daysAgo, type PastRun, pastReport, writeReport } from '../../testing/past-runs.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { stepCard } from '../../testing/step-card.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

const PATIENTLY = { timeout: 10_000 };

it.skipIf(!chromiumPath)(
  'shows what a build broke and mended, and which node is unwell',
  async () => {
    const project = scratchFolder({
      'task_definitions/first.json': taskText(),
      'task_definitions/shop.json': taskText().replaceAll('"A"', '"Buy"'),
    });
    const addRun = (run: PastRun) => {
      const report = pastReport({ task: 'shop', path: ['Buy'], ...run });
      const folder = writeReport(join(project, 'outputs'), report);
      writeFileSync(join(folder, 'report.html'), `<p>Report of build ${run.build}</p>`);
    };
    const crash = { type: 'crash', node: 'Buy', message: 'Old crash' } as const;
    const dialog = { type: 'watchdog', node: 'Buy', message: '<b>Error 502</b>' } as const;
    addRun({ at: daysAgo(1), build: 1, findings: [crash] });
    addRun({ at: daysAgo(0), build: 2, status: 'interrupted', findings: [dialog] });

    const { page } = await openWorkbench({ project });
    const tab = (name: string) => page.getByRole('tab', { name, exact: true });
    await stepCard(page, 'A').waitFor();
    await tab('Runs').click();
    await page.getByRole('button', { name: /^shop 1\.2\.0 Interrupted/ }).waitFor();

    await tab('Bugs').click();
    const bugs = () => page.getByRole('list', { name: 'Bugs' }).textContent();
    await expect.poll(bugs, PATIENTLY).toMatch(/^New.*<b>Error 502<\/b>.*Not retested.*Old crash/);
    addRun({ at: daysAgo(0, 1), build: 2, stats: [['Buy', { popup_assisted_hits: 2 }]] });
    await expect.poll(bugs, PATIENTLY).toMatch(/Gone.*Old crash/);

    await page.getByRole('button', { name: /Old crash/ }).press('Enter');
    const report = page.getByTitle('Run report');
    await report.contentFrame().getByText('Report of build 1').waitFor();
    expect(await report.getAttribute('src')).toMatch(/report\.html#finding-1$/);

    await tab('Health').click();
    await page.getByRole('button', { name: /^Buy 3 runs · 2 after a popup.*50%$/ }).click();
    await page.locator('.react-flow__node.selected[data-id="Buy"]').waitFor();
  },
);
