import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { editTask } from '../../testing/task-editing.ts';
import { chromiumPath } from '../../testing/workbench.ts';

const IDLE = '"recognition": { "type": "always" }, "action": { "type": "none" }';
const TASK = `{
  // Comments and trailing commas are legal.
  "entry": "Lobby",
  "nodes": {
    "Lobby": { ${IDLE}, "next": ["Bag"] },
    "Bag": {
      ${IDLE},
    },
  },
}
`.replaceAll('\n', '\r\n');

async function openJson(page) {
  await page.getByRole('tab', { name: 'JSON' }).click();
  // Monaco indents a new line only once it has coloured the text.
  await page.locator('.mtki', { hasText: 'Comments' }).waitFor();
  await page.getByRole('textbox', { name: 'Task JSON' }).focus();
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

describe.skipIf(!chromiumPath)('the JSON view', () => {
  it('opens at the selected step, completes, and shares one history with the forms', async () => {
    const { page, inspector, selectStep, save } = await editTask(TASK);
    await selectStep('Bag');
    await openJson(page);
    await press(page, 'End', 'Enter');
    await page.keyboard.type('"post_d');
    await page.locator('.suggest-widget').getByText('post_delay_ms').waitFor();
    await press(page, 'Enter');
    await page.keyboard.type('250');
    const typed = TASK.replace('"Bag": {', '"Bag": {\r\n      "post_delay_ms": 250,');
    expect(await save()).toBe(typed);
    expect(await page.locator('.squiggly-error, .squiggly-warning').count()).toBe(0);

    await inspector.getByText('Advanced').click();
    await inspector.getByLabel('Pause after acting').fill('75');
    await page.getByText('"post_delay_ms": 75').waitFor();
    await page.getByRole('textbox', { name: 'Task JSON' }).focus();
    await press(page, 'Control+z');
    await expect.poll(() => inspector.getByLabel('Pause after acting').inputValue()).toBe('250');

    // Monaco drops a hover when the line is drawn again, as it may still be after the undo.
    const hoverShows = async () => {
      await page.mouse.move(0, 0);
      await page.getByText('"post_delay_ms"').hover();
      const help = page.locator('.monaco-hover').getByText('Pause after acting (ms)');
      return help.waitFor({ timeout: 3000 }).then(
        () => true,
        () => false,
      );
    };
    await expect.poll(hoverShows, { timeout: 30_000 }).toBe(true);
    await press(page, 'Control+Enter', 'Control+k');
    await page.getByRole('dialog').waitFor();
    expect(await page.getByText('Unsaved', { exact: true }).count()).toBe(0);
  });

  it('keeps the caret where it was when the file changes outside', async () => {
    const { page, file, selectStep, save } = await editTask(TASK);
    await selectStep('Bag');
    await openJson(page);
    await press(page, 'End');
    const outside = TASK.replace('  "entry"', '  "max_steps": 9,\r\n  "entry"');
    writeFileSync(file, outside);
    await page.getByText('"max_steps"').waitFor();
    await page.keyboard.type(' // here');
    expect(await save()).toBe(outside.replace('"Bag": {', '"Bag": { // here'));
  });

  it('opens a task that does not parse at its error, and never overwrites it', async () => {
    const broken = TASK.replace('"entry": "Lobby",', '"entry" "Lobby",');
    const { page, onDisk, save } = await editTask(broken);
    await page.locator('.squiggly-error').waitFor();
    await page.getByRole('button', { name: 'Line 3: Not valid JSON: a colon is missing' }).click();
    await press(page, 'Backspace', 'Control+s');
    await page.getByText('Not saved').waitFor();
    expect(onDisk()).toBe(broken);

    await page.keyboard.type(': ');
    expect(await save()).toBe(TASK);
  });
});

describe.skipIf(!chromiumPath)('the problems', () => {
  it('keep the file intact while two nodes share a name, and clear once one goes', async () => {
    const task = TASK.replace('"entry"', '"includes": ["common/boot.json"], "entry"');
    const files = { 'task_definitions/common/boot.json': `{ "nodes": { "Splash": { ${IDLE} } } }` };
    const { page, onDisk, selectStep, save } = await editTask(task, { files });
    await selectStep('Bag');
    await openJson(page);
    await page.keyboard.insertText(`"Splash": { ${IDLE} },`);
    await press(page, 'Enter', 'Control+s');

    const problems = page.getByRole('list', { name: 'Problems' });
    await problems.getByRole('button', { name: 'Splash: It is defined in both' }).click();
    expect(onDisk()).toBe(task);
    await press(page, 'Shift+End', 'Shift+End', 'Delete');
    await problems.getByText('No problems').waitFor();
    expect(await save()).toBe(task.replace('    "Bag": {', '    \r\n    "Bag": {'));
  });

  it('put errors first, fold the advice of a large task, and lead to the field', async () => {
    const names = Array.from({ length: 300 }, (_, index) => `Step ${index}`);
    const nodes = names.map((name, index) => [
      name,
      {
        recognition: { type: 'ocr', expected: name },
        action: { type: 'none' },
        next: names.slice(index + 1, index + 2),
      },
    ]);
    const watchdogs = [{ type: 'blank_screen', threshold: 300 }];
    const task = { colour: 1, entry: 'Step 0', watchdogs, nodes: Object.fromEntries(nodes) };
    const { page } = await editTask(task);
    await page.getByRole('tab', { name: 'Problems' }).click();
    const rows = page.getByRole('list', { name: 'Problems' }).getByRole('button');

    await rows.first().click();
    await page.getByLabel('Most variation in grey').and(page.locator(':focus')).fill('9');
    const advice = rows.filter({ hasText: 'Advice' });
    expect(await advice.textContent()).toBe('Advice299');
    expect(await rows.count()).toBe(2);
    await advice.click();
    await rows.filter({ hasText: 'Step 1:' }).click();
    expect(await rows.count()).toBeLessThan(40);
    expect(await page.getByLabel('Name', { exact: true }).inputValue()).toBe('Step 1');
  });
});
