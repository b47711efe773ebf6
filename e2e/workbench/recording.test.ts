import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startSimulator } from '../../simulator/testing/running-simulator.ts';
import { Tester } from '../../testing/mirror.ts';
import { readAs } from '../../testing/ocr-text.ts';
import { chromiumPath, openWorkbench } from '../../testing/workbench.ts';

const TASK = 'task_definitions/play.json';
const start = { recognition: { type: 'always' }, action: { type: 'none' } };

it.skipIf(!chromiumPath)(
  'records the phone and the mirror in turn, and saves a replay',
  async () => {
    const { serverPort: adbPort, process: phone } = await startSimulator();
    const files = { [TASK]: { entry: 'Start', nodes: { Start: start } } };
    const { page, project } = await openWorkbench({ files, adbPort, device: 'sim-0001' });
    const button = (name) => page.getByRole('button', { name, exact: true });
    const read = (path) => JSON.parse(readFileSync(join(project, path), 'utf8'));
    const tester = new Tester(page);

    await tester.see('I have read the terms');
    await button('Record').click();
    await page.getByText('Play here or on the phone.').waitFor();
    await phone.touch([[330, 720]]);
    await page.locator('.react-flow__node', { hasText: /I ?have ?read/ }).waitFor();
    await tester.click('Accept');
    await tester.see('Tap to type');
    await button('Record').click();

    await button('Save the recording as a replay').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
    await page.getByText('The replay is saved').waitFor();
    const { stages } = read('replays/play/session.json');
    expect(stages.map(({ frames, tap }) => [frames.length, tap !== undefined])).toEqual([
      [1, true],
      [1, true],
      [1, false],
    ]);

    await page.keyboard.press('Control+s');
    await expect.poll(() => Object.keys(read(TASK).nodes).length).toBe(3);
    const [, tick, accept] = Object.values(read(TASK).nodes);
    expect(tick.recognition.expected).toMatch(readAs('I have read the terms'));
    expect(accept.action).toEqual({ type: 'click', target: 'recognized' });
  },
);
