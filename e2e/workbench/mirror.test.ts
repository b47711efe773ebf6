import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { centerOf } from '../../core/model/geometry.ts';
import { readImage } from '../../core/vision/image-file.ts';
import { crop, draw, paintClutter, toCanvas } from '../../testing/drawing.ts';
import { Tester } from '../../testing/mirror.ts';
import { portWithoutAdb } from '../../testing/no-adb.ts';
import { stepCard } from '../../testing/step-card.ts';
import { variants } from '../../testing/variants.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

const adbPort = await portWithoutAdb();
const SLOW = { timeout: 60_000 };
const TASK = 'task_definitions/play.json';
const restart = { package: 'dev.playproof.lanternisle', force_stop: true, settle_ms: 0 };
const launch = {
  recognition: { type: 'always' },
  action: { type: 'custom', name: 'launch_app', params: restart },
};

async function open(options, task = { entry: 'Start', nodes: { Start: launch } }) {
  const { page, project } = await openWorkbench({ files: { [TASK]: task }, adbPort, ...options });
  // The mirror may be ready before the task is, and adds no step until then.
  await stepCard(page, task.entry).waitFor();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const read = (path) => readFileSync(join(project, path), 'utf8');

  /** Saves, and gives the task once `isReady` holds for it. */
  async function saved(isReady) {
    const save = async () => {
      await page.keyboard.press('Control+s');
      return isReady(JSON.parse(read(TASK)));
    };
    await expect.poll(save, { ...SLOW, interval: 300 }).toBeTruthy();
    return JSON.parse(read(TASK));
  }

  /** Runs the task, and gives its events. */
  async function run() {
    await page.keyboard.press('Control+Enter');
    const trace = () => {
      const files = readdirSync(project, { recursive: true });
      return files.filter((file) => file.endsWith('trace.jsonl')).map(read)[0] ?? '';
    };
    await expect.poll(trace, SLOW).toMatch(/"run_finished".*\n/);
    return trace()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
  return { page, project, button, saved, run, tester: new Tester(page) };
}

const hasNodes = (count) => (task) => Object.keys(task.nodes).length === count;
const entered = (events) => events.filter(({ event }) => event === 'node_recognized');

function expectCleanRun(events, task) {
  // The last step's frame may be written after the run has finished.
  const ending = events.find(({ event }) => event === 'run_finished');
  expect(ending).toMatchObject({ status: 'completed', error: null });
  expect(entered(events).map(({ node, arrival }) => [node, arrival])).toEqual(
    Object.keys(task.nodes).map((name) => [name, 'direct']),
  );
}

// The journey of a tester's day also draws and records.
describe.skipIf(!chromiumPath).each(variants('sim', 'sim:profile=phone'))('on %s', (device) => {
  it('draws five steps with one drag and one Enter each, and runs them', async () => {
    const { page, button, saved, run, tester } = await open({ device });
    await button('Pick').click();
    for (const words of ['I have read the terms', 'Accept', 'Tap to type', 'Confirm', 'Collect']) {
      if (words === 'Confirm') {
        // The game wants a name before it goes on, which the task gets below.
        await page.getByText(/^Adding/).waitFor({ state: 'hidden' });
        await page.keyboard.press('F8');
        await button('Record').click();
        await tester.screen.press('M');
        await page.keyboard.press('F7');
        await page.keyboard.press('F8');
        await page.getByText(/^Adding/).waitFor({ state: 'hidden' });
      }
      await tester.dragAround(words);
      await page.keyboard.press('Enter');
    }

    const task = await saved(hasNodes(7));
    expect(task.screen).toEqual(device === 'sim' ? [720, 1280] : [1080, 2340]);
    expect(task.nodes.Accept).toMatchObject({
      recognition: { type: 'ocr', expected: 'Accept', match: 'exact' },
      action: { type: 'click', target: 'recognized' },
    });
    expectCleanRun(await run(), task);
  }, 120_000);

  it('records by playing, and replays without edits', async () => {
    const { page, button, saved, run, tester } = await open({ device });
    const [left, top, , bottom] = await tester.see('I have read the terms');
    await button('Record').click();
    await page.mouse.click(
      left - (await tester.screen.boundingBox()).width * 0.08,
      (top + bottom) / 2,
    );
    await tester.click('Accept');
    await tester.click('Tap to type');
    await page.keyboard.type('Mo 岛');
    await tester.click('Confirm');
    await tester.click('Collect');
    await tester.click('Shop');
    await tester.see('Glow Potion');
    await tester.drag([...(await tester.at(0.4, 0.8)), ...(await tester.at(0.4, 0.3))]);
    await tester.see('Star Compass');
    await button('Press Back').click();
    await page.mouse.click(...centerOf(await tester.see('Mail')), { delay: 700 });
    await button('Record').click();

    const task = await saved(hasNodes(11));
    const steps = Object.values(task.nodes).slice(1);
    const actions = steps.map(({ action }) => (action.target ? 'tap' : action.type)).join(' ');
    expect(actions).toBe('tap tap tap input_text tap tap tap drag key drag');
    expect(steps[0].recognition.type).toBe('template');
    expect(steps[3].action.params.text).toBe('Mo 岛');
    expectCleanRun(await run(), task);
    await tester.see('Inbox');
    await page.getByRole('tab', { name: 'Logcat' }).click();
    await page.getByRole('searchbox', { name: 'Filter the log' }).fill('name set');
    await expect.poll(() => page.getByText('name set: Mo 岛').count()).toBe(2);
  }, 180_000);
});

describe.skipIf(!chromiumPath)('the mirror', () => {
  it('adds a popup and a watchdog by right-click, and a run heeds both', async () => {
    const see = (expected) => ({ type: 'ocr', expected, match: 'exact' });
    const tap = { type: 'click', target: 'recognized' };
    const nodes = {
      Start: { ...launch, next: ['Tick'] },
      Tick: {
        recognition: see('I have read the terms'),
        action: tap,
        next: ['Name'],
        timeout_ms: 30_000,
      },
      Name: { recognition: see('Tap to type'), action: { type: 'none' }, timeout_ms: 30_000 },
    };
    const { page, saved, run, tester } = await open({ device: 'sim' }, { entry: 'Start', nodes });
    await tester.click('I have read the terms');
    await tester.click('Accept', 'right');
    await page.getByRole('menuitem', { name: 'Dismiss this popup when it shows' }).click();
    await tester.click('Accept');
    await tester.click('Name your keeper', 'right');
    await page.getByRole('menuitem', { name: 'This is a bug if it shows' }).click();
    await saved((task) => task.popups && task.watchdogs);

    const events = await run();
    expect(events).toContainEqual(
      expect.objectContaining({ event: 'popup_dismissed', name: 'Accept' }),
    );
    expect(events.map(({ finding }) => finding?.message).join()).toMatch(
      /"Name ?your ?keeper" showed/,
    );
  }, 120_000);

  it('gives the box and the score that a run gives, live and frozen', async () => {
    const nodes = { Start: { recognition: { type: 'always' }, action: { type: 'none' } } };
    const { page, button, saved, run, tester } = await open(
      { device: 'sim' },
      { entry: 'Start', nodes },
    );
    await button('Pick').click();
    await tester.dragAround('Terms of Service');
    await page.getByRole('radio', { name: 'Image' }).check();
    await page.getByRole('radio', { name: 'Only wait for it' }).check();
    await page.keyboard.press('Enter');
    await saved(hasNodes(2));

    const { hit } = entered(await run()).at(-1);
    const score = () => page.getByRole('group', { name: 'Live score' }).textContent();
    const wanted = `Matches ${hit.score.toFixed(2)}, needs 0.80At [${hit.bbox.join(', ')}]`;
    await expect.poll(score, SLOW).toBe(wanted);

    await button('Freeze').click();
    await page.getByRole('slider', { name: 'The last seconds' }).press('Home');
    await page.getByRole('slider', { name: 'The last seconds' }).press('End');
    const handle = await button('ROI: move').boundingBox();
    const grip = [handle.x + handle.width / 2, handle.y + handle.height / 2];
    await tester.drag([...grip, grip[0], grip[1] + 120]);
    await expect.poll(score, SLOW).toMatch(/^No match 0\.\d\d, needs 0\.80/);
    await page.keyboard.press('Control+z');
    await expect.poll(score, SLOW).toBe(wanted);
  }, 120_000);

  it.each([1, 2])(
    'cuts the same device pixels at a scale factor of %i',
    async (deviceScaleFactor) => {
      const { page, project, saved, tester } = await open({ deviceScaleFactor });
      const picture = draw(720, 1280, (canvas) => paintClutter(canvas, 3));
      const buffer = toCanvas(picture).toBuffer('image/png');
      await page
        .getByLabel('Screenshot file')
        .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
      await page.getByText('a.png').waitFor();

      const { x, y, width } = await tester.screen.boundingBox();
      const square = [200, 400, 320, 520];
      await tester.drag(square.map((at, index) => (index % 2 ? y : x) + (at * width) / 720));
      await page.getByRole('radio', { name: 'Only wait for it' }).waitFor();
      await page.keyboard.type('Square\n');
      await saved(hasNodes(2));
      const template = await readImage(join(project, 'assets/templates/square.png'));
      expect(template).toMatchObject({ width: 120, height: 120 });
      expect(Buffer.compare(template.data, crop(picture, square).data)).toBe(0);
    },
  );

  it('offers a control once a dump of a still screen is at hand, in landscape too', async () => {
    const { page, button, saved, tester } = await open({
      device: 'sim:start=launcher,size=1280x720',
    });
    await button('Pick').click();
    async function offersControl() {
      await page.mouse.click(...(await tester.at(0.085, 0.58)));
      await page.getByRole('radio', { name: 'Image' }).waitFor();
      const offered = await page.getByRole('radio', { name: 'Control', checked: true }).isVisible();
      await page.keyboard.press(offered ? 'Enter' : 'Escape');
      return offered;
    }
    await expect.poll(offersControl, SLOW).toBe(true);
    expect((await saved(hasNodes(2))).nodes['Lantern Isle'].recognition).toEqual({
      type: 'ui_text',
      expected: 'Lantern Isle',
      match: 'exact',
    });
  });

  it('picks by keyboard, on still frames where the page cannot decode video', async () => {
    const { page, saved, tester } = await open({ device: 'sim' });
    await page.addInitScript('delete window.VideoDecoder');
    await page.reload();
    await tester.see('Accept');
    await page.keyboard.press('F8');
    for (let press = 0; press < 10; press++) await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.getByRole('form', { name: 'New step' }).waitFor();
    await page.keyboard.press('Escape');
    await page.keyboard.press('Enter');
    await page.getByRole('radio', { name: 'Text Accept' }).waitFor();
    await page.keyboard.press('Enter');
    expect((await saved(hasNodes(2))).nodes.Start.next).toEqual(['Accept']);
  }, 120_000);
});
