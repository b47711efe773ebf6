import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stepCard } from '../../testing/step-card.ts';
import { act, taskOf } from '../../testing/task-parts.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

const node = (more) => act('none', {}, more);
const TASK = taskOf({ A: node({ next: ['B'] }), B: node(), C: node() });
const SOON = { timeout: 15_000 };

async function openCanvas() {
  const { page, project } = await openWorkbench({
    files: {
      'task_definitions/a.json': TASK,
      'task_definitions/other.json': taskOf({ A: node() }),
    },
    viewport: { width: 1920, height: 1080 },
  });
  const path = (name = 'a') => join(project, 'task_definitions', `${name}.json`);
  const card = (name) => stepCard(page, name);
  const onDisk = (name?) => JSON.parse(readFileSync(path(name), 'utf8'));
  await card('A').waitFor();

  const drag = async (from, [x, y]) => {
    await from.hover();
    await page.mouse.down();
    await page.mouse.move(x, y, { steps: 8 });
    await page.mouse.up();
  };
  const link = async (from, handle, to) => {
    const { x, y, width } = await card(to).boundingBox();
    await drag(card(from).locator(`[data-handleid=${handle}]`), [x + width / 2, y + 10]);
  };
  const save = async () => {
    await page.getByText('Unsaved', { exact: true }).waitFor();
    await page.keyboard.press('Control+s');
    await page.getByText('Unsaved', { exact: true }).waitFor({ state: 'hidden' });
  };
  const changeOutside = (change) => {
    const task = onDisk();
    change(task.nodes);
    writeFileSync(path(), JSON.stringify(task, null, 2));
  };
  return { page, project, card, onDisk, drag, link, save, changeOutside };
}

describe.skipIf(!chromiumPath)('the canvas', () => {
  it.each(['Delete', 'Backspace', 'the menu'])(
    'leaves no hole in next after removing by %s',
    async (way) => {
      const { page, card, link, save, onDisk } = await openCanvas();
      await card('B').click({ button: way === 'the menu' ? 'right' : 'left' });
      if (way === 'the menu') await page.getByRole('menuitem', { name: 'Delete' }).click();
      else await page.keyboard.press(way);
      await card('B').waitFor({ state: 'detached' });

      await link('A', 'next', 'C');
      expect(await page.locator('.react-flow__edge[aria-label="From A to C"]').textContent()).toBe(
        '1',
      );
      await save();
      expect(onDisk().nodes).toEqual({ A: node({ next: ['C'] }), C: node() });
    },
  );

  it('links a timeout, and undoes and redoes it', async () => {
    const { page, link, save, onDisk } = await openCanvas();
    const edge = page.locator('.react-flow__edge[aria-label="If B times out, to C"]');
    await link('B', 'on_timeout', 'C');
    await edge.waitFor({ state: 'attached' });
    await page.keyboard.press('Control+z');
    await edge.waitFor({ state: 'detached' });
    await page.keyboard.press('Control+Shift+z');
    await save();
    expect(onDisk().nodes.B.on_timeout).toBe('C');
  });

  it('keeps a moved node in place beside the task, not in it', async () => {
    const { page, project, card, drag, onDisk } = await openCanvas();
    const placeOfB = () => card('B').evaluate((element) => element.style.transform);
    const before = await placeOfB();
    const { x, y } = await card('B').boundingBox();
    await drag(card('B'), [x + 200, y + 200]);
    const after = await placeOfB();
    expect(after).not.toBe(before);

    const layout = join(project, 'task_definitions', '.layout', 'a.json');
    await expect.poll(() => readFileSync(layout, 'utf8'), SOON).toContain('"B"');
    await page.reload();
    expect(await placeOfB()).toBe(after);
    expect(onDisk()).toEqual(TASK);
  });

  it('copies several steps into another task', async () => {
    const { page, card, save, onDisk } = await openCanvas();
    await card('A').click();
    await card('B').click({ modifiers: ['Control'] });
    await page.keyboard.press('Control+c');
    await page.keyboard.press('Control+k');
    await page.keyboard.type('other');
    await page.keyboard.press('Enter');
    await card('B').waitFor({ state: 'detached' });
    await card('A').click();
    await page.keyboard.press('Control+v');
    await save();
    expect(onDisk('other').nodes).toEqual({ A: node(), 'A 2': node({ next: ['B'] }), B: node() });
  });

  it('brings unsaved work back after the page is lost', async () => {
    const { page, project, card, onDisk } = await openCanvas();
    await page.getByRole('button', { name: 'Add a step' }).first().click();
    await expect
      .poll(() => readFileSync(join(project, 'outputs', 'drafts', 'a.json'), 'utf8'), SOON)
      .toContain('New step');
    await page.reload();
    await card('New step').waitFor();
    expect(onDisk()).toEqual(TASK);
  });

  it('keeps a pane hidden across a reload, and offers it back', async () => {
    const { page } = await openCanvas();
    const wayBack = page.getByRole('button', { name: 'Show or hide: Project' });
    await page.keyboard.press('Alt+1');
    await wayBack.waitFor();
    await page.reload();
    await wayBack.click();
    await page.getByRole('button', { name: 'other', exact: true }).click();
    expect(await wayBack.count()).toBe(0);
  });

  it('merges an outside edit of another node, and asks about one of the same', async () => {
    const { page, card, link, save, onDisk, changeOutside } = await openCanvas();
    await link('B', 'next', 'C');
    changeOutside((nodes) => (nodes.D = node()));
    await card('D').waitFor();
    expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);

    changeOutside((nodes) => (nodes.B.timeout_ms = 5));
    await page.getByRole('alert').getByText('“B”').waitFor();
    await page.getByRole('button', { name: 'Keep mine' }).click();
    await save();
    expect(onDisk().nodes).toMatchObject({ B: { next: ['C'] }, D: node() });
    expect(onDisk().nodes.B.timeout_ms).toBeUndefined();
  });
});
