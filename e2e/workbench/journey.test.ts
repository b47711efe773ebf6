import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seriousFaults } from '../../testing/accessibility.ts';
import { HOSTS } from '../../testing/desktop.ts';
import { Tester } from '../../testing/mirror.ts';
import { stepCard } from '../../testing/step-card.ts';
import { act } from '../../testing/task-parts.ts';
import { demoProject } from '../../testing/workbench.ts';

const RUN = { timeout: 90_000 };

for (const { name, open, isMissing } of HOSTS) {
  it.skipIf(isMissing)(`a tester's day in ${name}`, { timeout: 300_000 }, async () => {
    const project = demoProject();
    const viewport = { width: 1920, height: 1080 };
    const { page } = await open({ project, viewport, device: 'sim:bugs=network-error' });
    const tester = new Tester(page);
    const file = join(project, 'task_definitions', 'day.json');
    const button = (label) => page.getByRole('button', { name: label, exact: true });
    const card = (step) => stepCard(page, step);
    const added = () => page.getByText(/^Adding/).waitFor({ state: 'hidden' });
    const draw = async (words) => {
      await tester.dragAround(words);
      await page.keyboard.press('Enter');
      await added();
    };
    const rightClick = async (words, choice) => {
      await tester.click(words, 'right');
      await page.getByRole('menuitem', { name: choice }).click();
      await added();
    };

    // Make a task, draw two steps, and record three by playing.
    await tester.see('Accept');
    await button('New task').click();
    await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('day');
    await page.keyboard.press('Enter');
    await card('Start').waitFor();
    await button('Pick').click();
    await draw('I have read the terms');
    await draw('Accept');
    await button('Record').click();
    await tester.click('Tap to type');
    await page.keyboard.type('Mo');
    await tester.click('Confirm');
    await tester.see('Collect');
    await button('Record').click();
    await added();

    // The gift is a popup. Two more steps go to the inbox, where the planted bug is.
    await rightClick('Collect', 'Dismiss this popup when it shows');
    await tester.click('Collect');
    await button('Pick').click();
    await tester.dragAround('Mail');
    await page.getByRole('radio', { name: 'Image' }).check();
    await page.keyboard.press('Enter');
    await added();
    await rightClick('Inbox', 'This is a bug if it shows');
    // Frozen, so that the tap which would spend the bug is not sent.
    await button('Freeze').click();
    await draw('Claim all');
    await button('Go live').click();

    await card('Claim all').click();
    await page.keyboard.press('Control+z');
    await card('Claim all').waitFor({ state: 'detached' });
    await page.keyboard.press('Control+Shift+z');
    await card('Claim all').waitFor();
    await page.keyboard.press('Control+s');
    await page.getByText('Unsaved', { exact: true }).waitFor({ state: 'hidden' });

    // A colleague adds a watchdog and a last step in their editor.
    const task = JSON.parse(readFileSync(file, 'utf8'));
    expect(task).toMatchObject({ popups: [{ name: 'Collect' }] });
    task.watchdogs.push({
      type: 'ocr',
      expected: 'Network error',
      message: 'The server was silent',
    });
    task.nodes['Claim all'].next = ['Linger'];
    task.nodes.Linger = act('wait', { duration_ms: 500 });
    writeFileSync(file, JSON.stringify(task, null, 2));
    await card('Linger').waitFor({ state: 'attached' });
    expect(await seriousFaults(page)).toEqual([]);

    await button('Show the whole task').click();
    await button('Run').click();
    await page.locator('.step-card[data-progress=awaited]').first().waitFor(RUN);
    await button('Open report').first().waitFor(RUN);
    const lit = await page.getByRole('img', { name: 'Passed', exact: true }).count();
    expect(lit).toBe(Object.keys(task.nodes).length);

    await button('Open report').first().click();
    const report = page.frameLocator('iframe[title="Run report"]');
    expect(await report.locator('h1').textContent()).toBe('Completed, with 2 findings (2 errors)');
    const watchdog = report.locator('#finding-2');
    await watchdog.getByText('The server was silent').waitFor();
    const duration = () => watchdog.locator('video').evaluate((video) => video.duration);
    await expect.poll(duration).toBeGreaterThan(1);

    await button('Dark theme').click();
    for (const tab of ['Canvas', 'Templates', 'Runs', 'Problems', 'Findings', 'Logcat', 'JSON']) {
      await page.getByRole('tab', { name: tab }).click();
      expect(await seriousFaults(page), tab).toEqual([]);
    }
  });
}
