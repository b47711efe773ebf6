import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { stripedPng, taskText } from '../../testing/authoring.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

const PATIENTLY = { timeout: 10_000 };

function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

async function choose(page: Page, entry: string, action: string) {
  await button(page, `Actions for ${entry}`).click();
  await page.getByRole('menuitem', { name: action }).click();
}

async function giveName(page: Page, name: string) {
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
}

describe.skipIf(!chromiumPath)('the sidebar', () => {
  it('makes, renames, duplicates, deletes and restores tasks', async () => {
    const files = { 'task_definitions/shop.json': taskText() };
    const { page, project } = await openWorkbench({ files });
    const list = page.getByRole('list', { name: 'Tasks' });
    const expectTasks = (...names: string[]) =>
      expect.poll(() => list.getByRole('listitem').allInnerTexts(), PATIENTLY).toEqual(names);
    const openOne = () => list.locator('[aria-current=true]').innerText();

    await button(page, 'New task').click();
    await giveName(page, 'a/b');
    await page.getByText('"a/b" cannot name a task').waitFor();
    await giveName(page, 'daily');
    await expectTasks('daily', 'shop');

    await choose(page, 'daily', 'Rename');
    await giveName(page, 'Shop');
    await page.getByText('There is already a task "shop"').waitFor();
    await giveName(page, '每日');
    await expectTasks('shop', '每日');
    await expect.poll(openOne, PATIENTLY).toBe('每日');

    await choose(page, 'shop', 'Duplicate');
    await choose(page, 'shop-2', 'Delete');
    await expectTasks('shop', '每日');
    await page.getByRole('listitem').getByRole('button', { name: 'Undo' }).click();
    await expectTasks('shop', 'shop-2', '每日');

    await choose(page, 'shop', 'Delete');
    await expectTasks('shop-2', '每日');
    await button(page, 'Deleted tasks').click();
    await button(page, 'Restore shop').click();
    await page.getByText('Nothing has been deleted').waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('searchbox', { name: 'Filter tasks' }).fill('SHO');
    await expectTasks('shop', 'shop-2');
    expect(readFileSync(join(project, 'task_definitions/shop.json'), 'utf8')).toBe(taskText());
  });

  it('renames, masks and deletes a template', async () => {
    const usingIt = (template: string) => taskText({ type: 'template', template });
    const { page, project } = await openWorkbench({
      files: {
        'task_definitions/first.json': taskText(),
        'task_definitions/shop.json': usingIt('gear'),
        'assets/templates/gear.png': await stripedPng(),
      },
    });
    const image = join(project, 'assets/templates/cog.png');
    const erasedPixels = async () => {
      const alpha = await sharp(readFileSync(image))
        .ensureAlpha()
        .extractChannel(3)
        .raw()
        .toBuffer();
      return [...alpha].flatMap((value, at) => (value ? [] : [[at % 24, Math.floor(at / 24)]]));
    };

    await page.getByRole('tab', { name: 'Templates' }).click();
    await button(page, 'gear 1 use').click();
    await button(page, 'A shop').click();
    await page.getByRole('banner').getByText('shop', { exact: true }).waitFor();

    await choose(page, 'gear', 'Rename');
    await giveName(page, 'cog');
    await button(page, 'cog 1 use').waitFor();
    expect(readFileSync(join(project, 'task_definitions/shop.json'), 'utf8')).toBe(usingIt('cog'));

    await choose(page, 'cog', 'Erase a part');
    const picture = page.getByRole('img', { name: 'The template' });
    const zoom = ((await picture.boundingBox())?.width ?? 0) / 24;
    await picture.dragTo(picture, {
      sourcePosition: { x: 11.5 * zoom, y: 5.5 * zoom },
      targetPosition: { x: 10.5 * zoom, y: 5.5 * zoom },
    });
    await page.getByRole('spinbutton', { name: 'Left' }).focus();
    for (const key of ['2', 'Tab', '1', 'Tab', '3', 'Tab', '2', 'Enter']) {
      await page.keyboard.press(key);
    }
    await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
    await page.getByText('Changed “cog”').waitFor();
    expect(await erasedPixels()).toEqual([
      [2, 1],
      [10, 5],
      [11, 5],
    ]);
    await page.getByRole('listitem').getByRole('button', { name: 'Undo' }).click();
    await expect.poll(erasedPixels, PATIENTLY).toEqual([]);

    await choose(page, 'cog', 'Delete');
    await page.getByText('It is still used in shop').waitFor();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await page.getByText('No templates yet').waitFor();
    expect(existsSync(image)).toBe(false);
  });

  it('mends an empty template from the mirror', async () => {
    const files = { 'task_definitions/shop.json': taskText(), 'assets/templates/gear.png': '' };
    const { page, project } = await openWorkbench({ files, device: 'sim' });
    await page.getByRole('tab', { name: 'Templates' }).click();
    await button(page, 'gear Unusable').click();
    await page.getByText('is empty (0 bytes)').waitFor();

    await button(page, 'Recapture').click();
    await page.getByText('Drag a box around the new picture').waitFor();
    const screen = page.getByRole('region', { name: 'Mirror' }).getByRole('application');
    const { width = 0, height = 0 } = (await screen.boundingBox()) ?? {};
    await screen.dragTo(screen, {
      sourcePosition: { x: width * 0.25, y: height * 0.1 },
      targetPosition: { x: width * 0.75, y: height * 0.6 },
      steps: 4,
    });

    await button(page, 'gear Not used').waitFor();
    const saved = await sharp(join(project, 'assets/templates/gear.png')).metadata();
    // Half of the 720×1280 screen each way, give or take a pixel of the mirror.
    expect(saved.width).toBeCloseTo(360, -1);
    expect(saved.height).toBeCloseTo(640, -1);
  });

  it('follows a run, and finds its report again', async () => {
    const step = { recognition: { type: 'always' }, action: { type: 'none' } };
    const nodes = {
      Begin: { ...step, next: ['Odd screen'] },
      'Odd screen': { ...step, finding: { message: '<b>Too odd</b>', severity: 'warning' } },
    };
    const files = { 'task_definitions/odd.json': { entry: 'Begin', nodes } };
    const { page } = await openWorkbench({ files, device: 'sim' });

    await page.getByRole('tab', { name: 'Runs' }).click();
    await page.getByText('No runs yet').waitFor();
    await button(page, 'Run').click();
    await page.getByRole('list', { name: 'Timeline' }).getByText('2 Odd screen').waitFor();

    await page.getByRole('tab', { name: 'Findings' }).click();
    const finding = button(page, /<b>Too odd<\/b>/);
    await finding.click();
    await expect.poll(() => finding.getAttribute('aria-current'), PATIENTLY).toBe('true');

    await button(page, 'Open report').click();
    const report = page.getByTitle('Run report').contentFrame();
    await report.getByText('<b>Too odd</b>').first().waitFor();

    await page.getByRole('tab', { name: 'Canvas' }).click();
    await page
      .getByRole('combobox', { name: 'Severity', exact: true })
      .first()
      .selectOption('error');
    await button(page, 'Clear the filters').click();
    await button(page, /^odd Completed, 1 finding/).click();
    await report.getByText('<b>Too odd</b>').first().waitFor();
  });
});
