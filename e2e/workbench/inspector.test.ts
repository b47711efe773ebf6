import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { installedPath } from '../../core/base/installation.ts';
import { editTask } from '../../testing/task-editing.ts';
import { chromiumPath } from '../../testing/workbench.ts';

const idle = { recognition: { type: 'always' }, action: { type: 'none' } };
const exact = true;

const COMMENTED = `{
  // Buys one potion.
  "entry": "Lobby",
  "params": { "patience": 4000 },
  "nodes": {
    "Lobby": {
      "_owner": "QA", /* keep */
      "action": {"type":"none"},
      "recognition": { "type": "ocr", "expected": "Shop", "threshold": 0.70 }, // loose on purpose
    },
  },
}
`.replaceAll('\n', '\r\n');

describe.skipIf(!chromiumPath)('the inspector', () => {
  it('saves the edit alone, and keeps what is half typed', async () => {
    const { page, inspector, selectStep, save } = await editTask(COMMENTED);
    await selectStep('Lobby');

    await inspector.getByLabel('Text', { exact }).press('Home');
    await page.keyboard.type('Big ');
    await inspector.getByText('More options').click();
    const score = inspector.getByLabel('Lowest score');
    await score.selectText();
    await page.keyboard.type('0.');
    expect(await score.inputValue()).toBe('0.');
    await page.keyboard.type('05');
    const edited = COMMENTED.replace('"Shop"', '"Big Shop"').replace('0.70', '0.05');
    expect(await save()).toBe(edited);

    await score.fill('3');
    await inspector.getByText('“Lowest score (0 to 1)” must be at most 1, not 3.').waitFor();
    await score.fill('');
    expect(await score.getAttribute('placeholder')).toBe('0.65');
    await inspector.getByText('Advanced').click();
    await inspector.getByLabel('Wait for it up to').pressSequentially('${patience}');
    expect(await save()).toBe(
      edited
        .replace(', "threshold": 0.05', '')
        .replace('purpose', () => 'purpose\r\n      "timeout_ms": "${patience}",'),
    );
  });

  it('builds a combination, a gesture and links without JSON', async () => {
    const task = {
      entry: 'Lobby',
      defaults: { wait_still: {} },
      nodes: { Lobby: idle, Bag: idle, Mail: idle },
    };
    const files = {
      'assets/templates/gear.png': readFileSync(installedPath('assets/templates/gear.png')),
    };
    const { page, inspector, selectStep, save } = await editTask(task, { files });
    await selectStep('Lobby');

    await inspector.getByLabel('Look for').selectOption('All of several things');
    await inspector.getByLabel('Text', { exact }).fill('Shop');
    await inspector.getByRole('button', { name: 'Add condition' }).click();
    await inspector
      .getByRole('group', { name: 'Condition 2' })
      .getByLabel('Look for')
      .selectOption('An image');
    await inspector.getByRole('button', { name: 'Choose a template' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'gear' }).click();
    await inspector.getByRole('button', { name: 'Move up: Condition 2' }).click();

    await inspector.getByLabel('Action').selectOption('Pinch or gesture');
    await inspector.getByRole('button', { name: 'Add frame' }).click();
    await inspector.getByRole('button', { name: 'Add finger' }).click();
    await inspector.getByLabel('X', { exact }).fill('10');
    await inspector.getByLabel('Y', { exact }).fill('20');

    await inspector.getByLabel('Add a next step').selectOption('Bag');
    await inspector.getByLabel('Add a next step').selectOption('Mail');
    await inspector.getByRole('button', { name: 'Move up: Mail' }).click();
    await inspector.getByText('Advanced').click();
    await inspector.getByLabel('Then wait for a still screen').selectOption('Off');
    await inspector.getByLabel('Report a finding').fill('Reached');

    expect(JSON.parse(await save()).nodes.Lobby).toEqual({
      recognition: {
        type: 'and',
        all_of: [
          { type: 'template', template: 'gear' },
          { type: 'ocr', match: 'exact', expected: 'Shop' },
        ],
        box_index: 1,
      },
      action: { type: 'gesture', params: { frames: [{ pointers: [{ id: 0, x: 10, y: 20 }] }] } },
      next: ['Mail', 'Bag'],
      wait_still: null,
      finding: { message: 'Reached' },
    });
  });

  it('sets the task’s own fields, and leaves an included step alone', async () => {
    const task = { entry: 'Lobby', includes: ['common/boot.json'], nodes: { Lobby: idle } };
    const files = { 'task_definitions/common/boot.json': { nodes: { Splash: idle } } };
    const { inspector, selectStep, save } = await editTask(task, { files });
    await selectStep('Splash');
    await inspector.getByText('This step comes from common/boot.json.').waitFor();
    expect(await inspector.getByLabel('Action').isDisabled()).toBe(true);

    await inspector.getByRole('button', { name: 'Task settings' }).click();
    await inspector.getByLabel('First step').selectOption('Splash');
    await inspector.getByLabel('Width').fill('720');
    await inspector.getByLabel('Height').fill('1280');
    const watchdogs = inspector.getByRole('group', { name: 'Watchdogs' });
    await watchdogs.getByRole('button', { name: 'Add watchdog' }).click();
    await watchdogs.getByLabel('Text', { exact }).fill('Network error');
    await watchdogs.getByLabel('Fail the run').check();
    const popups = inspector.getByRole('group', { name: 'Popups' });
    await popups.getByRole('button', { name: 'Add popup' }).click();
    await popups.getByLabel('Text', { exact }).fill('Collect');
    await popups.getByLabel('Action').selectOption('Press a key');
    await inspector.getByText('Parameters', { exact }).click();
    await inspector.getByRole('button', { name: 'Add parameter' }).click();
    await inspector.getByLabel('Parameter name').fill('lives');
    await inspector.getByLabel('Kind').selectOption('Number');
    await inspector.getByLabel('Default value').fill('3');

    expect(JSON.parse(await save())).toEqual({
      ...task,
      entry: 'Splash',
      screen: [720, 1280],
      watchdogs: [{ type: 'ocr', match: 'exact', expected: 'Network error', fail_task: true }],
      popups: [
        {
          recognition: { type: 'ocr', match: 'exact', expected: 'Collect' },
          action: { type: 'key', params: { keycode: 4 } },
        },
      ],
      params: { lives: 3 },
    });
  });

  it('refuses a name that is taken, and renames with the links', async () => {
    const task = { entry: 'Lobby', nodes: { Lobby: { ...idle, next: ['Bag'] }, Bag: idle } };
    const { page, inspector, selectStep, onDisk } = await editTask(task);
    await selectStep('Bag');
    await page.keyboard.press('F2');
    await inspector.getByLabel('Name', { exact }).and(page.locator(':focus')).waitFor();
    await page.keyboard.type('Lobby\n');
    await inspector.getByText('“Lobby” is taken').waitFor();
    await page.keyboard.type(' 商店');
    await page.keyboard.press('Control+s');
    await expect
      .poll(() => JSON.parse(onDisk()).nodes)
      .toEqual({
        Lobby: { ...idle, next: ['Lobby 商店'] },
        'Lobby 商店': idle,
      });
  });

  it('takes a template, an area and a swipe from the mirror', async () => {
    const task = { entry: 'Logo', screen: [720, 1280], nodes: { Logo: idle } };
    const { page, inspector, selectStep, onDisk } = await editTask(task, { device: 'sim' });
    const screen = page.getByRole('region', { name: 'Mirror' }).getByRole('application');
    async function answer(button, from, to = from) {
      await inspector.getByRole('button', { name: button }).click();
      await page.getByRole('status').getByRole('button', { name: 'Cancel' }).waitFor();
      const { x, y, width, height } = await screen.boundingBox();
      const onPage = ([left, top]) => [x + (left * width) / 720, y + (top * height) / 1280];
      await page.mouse.move(...onPage(from));
      await page.mouse.down();
      await page.mouse.move(...onPage(to), { steps: 3 });
      await page.mouse.up();
    }
    await screen.waitFor();
    await selectStep('Logo');

    await inspector.getByLabel('Look for').selectOption('An image');
    await answer('Capture a template', [100, 400], [600, 900]);
    await expect.poll(() => inspector.getByLabel('Template', { exact }).inputValue()).toBe('logo');
    await answer('Draw the search area', [50, 300], [650, 1000]);
    await inspector.getByLabel('Action').selectOption('Swipe');
    await answer('Pick the start', [360, 900]);
    await answer('Pick the end', [360, 400]);

    // Running saves, also from inside the JSON editor.
    await page.getByRole('tab', { name: 'JSON' }).click();
    await page.getByRole('textbox', { name: 'Task JSON' }).press('Control+Enter');
    const near = (wanted) => expect.toSatisfy((found) => Math.abs(found - wanted) <= 4);
    await expect
      .poll(() => JSON.parse(onDisk()).nodes.Logo)
      .toEqual({
        recognition: { type: 'template', template: 'logo', roi: [50, 300, 650, 1000].map(near) },
        action: {
          type: 'drag',
          params: { x1: near(360), y1: near(900), x2: near(360), y2: near(400) },
        },
      });
  });
});
