import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startSimulator } from '../../simulator/testing/running-simulator.ts';
import { seriousFaults } from '../../testing/accessibility.ts';
import { playproof } from '../../testing/cli.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { act, NONE, taskOf } from '../../testing/task-parts.ts';
import { chromiumPath, openWorkbench, workbenchArguments } from '../../testing/workbench.ts';

const NOT_BLANK = { type: 'blank_screen', inverse: true };
const FILES = {
  'task_definitions/endless.json': taskOf({
    Start: act('none', {}, { finding: { severity: 'warning', message: 'Odd' }, next: ['Linger'] }),
    Linger: act('none', {}, { post_delay_ms: 60_000 }),
  }),
  'task_definitions/quick.json': taskOf({
    Start: act('none', {}, { next: ['Begin'] }),
    Begin: { recognition: NOT_BLANK, action: NONE, on_timeout: 'Start' },
  }),
  'task_definitions/suites/pair.json': {
    cases: ['quick', 'quick'],
    resume_after: 'Start',
    case_entry: 'Begin',
    landing: null,
  },
  'config.yaml': { findings: { video_after_s: 0 } },
};

function hasPicture(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(data).size > 50;
}

it.skipIf(!chromiumPath)(
  'the wall shows and runs several phones, and the doctor checks one',
  async () => {
    const phone = await startSimulator('serial=desk,size=360x640,max_fps=5');
    await phone.process.order({ do: 'link', state: 'absent' });
    // The command line finds the workbench by the settings that they share.
    const settings = join(
      scratchFolder({ 'settings.json': { download_scrcpy_server: false } }),
      'settings.json',
    );
    const env = { PLAYPROOF_SETTINGS: settings, PLAYPROOF_SIM_MAX_FPS: '5' };
    const options = { files: FILES, adbPort: phone.serverPort, env };
    const { page, project } = await openWorkbench(options);
    const button = (name, within = page) => within.getByRole('button', { name, exact: true });
    const tiles = ['desk', 'sim-0001'].map((name) => page.getByRole('listitem', { name }));
    const [desk, simulated] = tiles;

    await page.getByTitle('Linger').waitFor();
    await page.getByRole('tab', { name: 'Wall' }).click();
    await page.getByText('Each phone that you plug in shows here').waitFor();
    await button('Add a simulated phone').click();
    await phone.process.order({ do: 'link', state: 'unauthorized' });
    await desk.getByText('accept the USB debugging prompt').waitFor();
    expect(await desk.getByRole('checkbox').isDisabled()).toBe(true);
    await phone.process.order({ do: 'link', state: 'device' });
    for (const tile of tiles) {
      await expect.poll(() => tile.locator('canvas').evaluate(hasPicture)).toBe(true);
    }

    await button('Run on 2 devices').press('Enter');
    await page.getByRole('menuitem', { name: 'The task "endless", on each' }).press('Enter');
    for (const tile of tiles) {
      await tile.getByText('Linger').waitFor();
      await tile.getByRole('img', { name: 'Warning' }).waitFor();
    }
    expect(await seriousFaults(page)).toEqual([]);
    await button('Stop', desk).click();
    await desk.getByText('stopped').waitFor();
    expect(await simulated.getByRole('img', { name: 'Running' }).count()).toBe(1);
    await button('Stop all').click();
    await simulated.getByText('stopped').waitFor();

    const suite = ['suite', 'pair', '--each', '--device=desk', '--device=sim'];
    const { code, stderr } = await playproof(
      [...suite, ...workbenchArguments(project, {})],
      options,
    );
    expect([code, stderr]).toEqual([0, expect.stringContaining('The workbench that is open')]);
    for (const tile of tiles)
      await expect.poll(() => tile.textContent()).toMatch(/passedquickNo findings/);
    expect(await page.getByRole('list', { name: 'Devices' }).getByRole('listitem').count()).toBe(2);
    await button('Show desk in the mirror').click();
    await button('Open the report', simulated).click();
    await page.frameLocator('iframe').getByText('Completed, with no findings').first().waitFor();

    await button('pair').click();
    const secondCase = page.getByRole('listitem', { name: 'Case 2' });
    await secondCase.getByText('desk · warm start').waitFor();
    await secondCase.getByText('sim-0001 · warm start').waitFor();

    await phone.process.order({ do: 'fault', name: 'dump-fails', on: true });
    await button('Device: desk').click();
    await button('Doctor: check the chosen device').click();
    await page.getByRole('row', { name: /^UI dump broken.*still screen/ }).waitFor();
    await page.getByRole('row', { name: /^Multi-touch works \d+ ms/ }).waitFor();
    await button('Save a bundle for a bug report').click();
    await page
      .getByText(/doctor_\w+\.zip$/)
      .first()
      .waitFor();
    expect(await seriousFaults(page)).toEqual([]);
  },
);
