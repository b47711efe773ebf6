import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { playproof } from '../../testing/cli.ts';
import { LOBBY_TASK, lobbyTask } from '../../testing/lobby-task.ts';
import { portWithoutAdb } from '../../testing/no-adb.ts';
import { stepCard } from '../../testing/step-card.ts';
import { playsVariants, variants } from '../../testing/variants.ts';
import {
  chromiumPath,
  demoProject,
  openWorkbench,
  workbenchArguments,
} from '../../testing/workbench.ts';

const adbPort = await portWithoutAdb();
const MAIL = ['Open the mail', 'Claim all', 'Mail is claimed'] as const;
const SETTINGS = ['Open the settings', 'Settings are open'] as const;

async function open(project, device) {
  const { page } = await openWorkbench({ project, device, adbPort });
  page.setDefaultTimeout(45_000);
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  await button('a-visit').click();
  await stepCard(page, 'Lobby').waitFor({ state: 'attached' });
  await page.getByRole('application', { name: 'Phone screen' }).waitFor();
  return {
    page,
    button,
    card: (node) => stepCard(page, node).locator('.step-card'),
    status: (words) =>
      page.locator('.run-bar').getByRole('status').filter({ hasText: words }).waitFor(),
    task: () => readFileSync(join(project, LOBBY_TASK), 'utf8'),
  };
}

async function runInTerminal(project, device) {
  return (await playproof(['run', 'a-visit', ...workbenchArguments(project, { device })])).json;
}

/** The page counts them itself, so that the test cannot. */
async function countInput(page) {
  await page.evaluate(() => {
    window.given = { click: 0, keydown: 0 };
    for (const type in window.given) addEventListener(type, () => window.given[type]++, true);
  });
  return () => page.evaluate(() => window.given);
}

describe.skipIf(!chromiumPath)('from a red run to a green one', { timeout: 150_000 }, () => {
  it.each([
    {
      bug: 'moved-button',
      steps: SETTINGS,
      node: 'Open the settings',
      cause: 'Outside its ROI',
      edit: /"roi": \[\s*0,\s*0,\s*720,\s*70\d\s*\]/,
    },
    ...variants({
      bug: 'restyled-icon',
      steps: MAIL,
      node: 'Open the mail',
      cause: 'Below its threshold',
      edit: /"template": "mail-2"/,
    }),
  ])('takes two clicks for $bug, and can be undone', async ({ bug, steps, node, cause, edit }) => {
    const { page, button, card, status, task } = await open(
      demoProject(lobbyTask(...steps)),
      `sim:bugs=${bug}`,
    );
    const written = task();
    await button('Run').click();
    await status(/^Failed/);
    await expect.poll(() => card(node).textContent()).toContain(cause);
    expect(await card(node).getAttribute('data-progress')).toBe('failed');

    const given = await countInput(page);
    await button('Repair').click();
    await page.getByRole('dialog').getByText('Hits the frame that failed').first().waitFor();
    expect(task()).toBe(written);
    await button('Save and run').first().click();
    await status(/^Completed$/);
    expect(await given()).toEqual({ click: 2, keydown: 0 });
    expect(task()).toMatch(edit);

    await button('Undo').click();
    await button('Save').click();
    await expect.poll(task).toBe(written);
  });

  it.runIf(playsVariants)(
    "takes four for renamed-button, from last night's run in a terminal",
    async () => {
      const project = demoProject(lobbyTask(...MAIL));
      await runInTerminal(project, 'sim');
      const failed = await runInTerminal(project, 'sim:bugs=renamed-button');
      const { page, button, status, task } = await open(project, 'sim:bugs=renamed-button');

      const given = await countInput(page);
      await page.getByRole('tab', { name: 'Runs' }).click();
      await button(/^a-visit.*Failed/).click();
      await button('Repair').click();
      const best = page.getByRole('region', {
        name: 'Accept "Take rewards" as well as "Claim all"',
      });
      await best.getByText('Hits 1 of 1 frame that passed, and the one that failed.').waitFor();

      const { message } = failed.findings[0].diagnoses[0];
      expect(await page.getByRole('dialog').textContent()).toContain(
        `Text read differently${message}`,
      );
      expect(await page.locator('.miss-note').textContent()).toContain(
        `Text read differently${message}`,
      );
      expect(readFileSync(failed.report.report_html_path, 'utf8')).toContain(
        'Text read differently',
      );

      await best.getByRole('button', { name: 'Save and run' }).click();
      await status(/^Completed$/);
      expect(await given()).toEqual({ click: 4, keydown: 0 });
      expect(task()).toContain('"Take rewards"');
    },
  );
});

describe.skipIf(!chromiumPath)('the debugger and the timeline', { timeout: 150_000 }, () => {
  it('stops at a breakpoint, plays an edit of the next node, steps and finishes', async () => {
    const { page, button, card, status, task } = await open(
      demoProject(lobbyTask(...MAIL)),
      'sim:bugs=renamed-button',
    );
    const goTo = async (node) => {
      await page.keyboard.press('Control+k');
      await page.keyboard.type(`${node}\n`);
    };
    const pausedAt = (node) => page.locator('.run-bar').getByText(`before ${node}`).waitFor();
    await goTo('Open the mail');
    await card('Open the mail').hover();
    await card('Open the mail').getByRole('button', { name: 'Breakpoint' }).click();
    await button('Run').click();
    await pausedAt('Open the mail');
    expect(await card('Open the mail').getAttribute('data-progress')).toBe('paused');

    await button('Which steps match this screen?').click();
    await page
      .getByRole('dialog')
      .getByText(/^1 of \d+ steps match/)
      .waitFor();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /Claim all text "Claim all" not found/ })
      .click();
    await page.locator('.inspector [data-path$=".expected"] input').fill('Take rewards');

    await button('Step').click();
    await pausedAt('Claim all');
    expect(task()).toContain('Take rewards');
    await button('Continue').click();
    await status(/^Completed$/);

    await goTo('Mail is claimed');
    await button('Run this step alone').click();
    const steps = () =>
      page.getByRole('list', { name: 'Timeline' }).getByRole('button').allTextContents();
    await expect
      .poll(steps)
      .toEqual([expect.stringContaining('plays only'), expect.stringContaining('Mail is claimed')]);
  });

  it('moves the video, the log and the canvas to a finding, and opens what is left of a run', async () => {
    const project = demoProject(lobbyTask(...MAIL));
    const written = JSON.parse(readFileSync(join(project, LOBBY_TASK), 'utf8'));
    written.nodes['Open the mail'].finding = 'Look here';
    writeFileSync(join(project, LOBBY_TASK), JSON.stringify(written));
    const { page, button, card, status } = await open(project, 'sim:bugs=script-exception');
    await button('Run').click();
    await button('Open report').waitFor();
    await page.getByRole('tab', { name: /^Findings/ }).click();

    const video = page.locator('.playback video[data-is-late="false"]');
    const logLine = () =>
      page
        .getByRole('log', { name: "The run's log" })
        .locator('[aria-current="true"]')
        .textContent();
    async function clickFinding(words) {
      await page
        .getByRole('list', { name: 'Findings' })
        .getByRole('button', { name: words })
        .click();
      await expect
        .poll(() => video.evaluate(({ seeking, readyState }) => !seeking && readyState >= 2))
        .toBe(true);
      const playhead = Number(await page.getByRole('slider', { name: 'Playhead' }).inputValue());
      return { playhead, videoMs: 1000 * (await video.evaluate(({ currentTime }) => currentTime)) };
    }
    const late = await clickFinding(/NullReferenceException/);
    await expect.poll(logLine).toMatch(/E Unity|mail claimed/);
    expect(await card('Claim all').getAttribute('data-progress')).toMatch(/current|passed/);

    const early = await clickFinding(/Look here/);
    await expect.poll(logLine).toContain('screen: lobby');
    await expect.poll(() => card('Open the mail').getAttribute('data-progress')).toBe('current');
    expect(await card('Claim all').getAttribute('data-progress')).toBeNull();
    expect(await page.locator('.react-flow__node.selected').getAttribute('data-id')).toBe(
      'Open the mail',
    );
    expect(late.playhead).toBeGreaterThan(early.playhead);
    // The slider goes in tenths of a second.
    expect(Math.abs(late.videoMs - early.videoMs - (late.playhead - early.playhead))).toBeLessThan(
      110,
    );

    const folder = decodeURIComponent(await video.getAttribute('src')).replace(
      /^\/runs|video\/.*/g,
      '',
    );
    await button('Back to live').click();
    rmSync(join(project, 'outputs/findings', folder, 'video'), { recursive: true });
    writeFileSync(join(project, LOBBY_TASK), JSON.stringify({ ...written, max_steps: 20 }));
    await page.getByRole('tab', { name: 'Runs' }).click();
    await button(/^a-visit.*Completed/).click();
    await status(/^Completed, 2 findings/);
    await page
      .getByRole('note')
      .getByText(/has changed since this run.*Videos gone/)
      .waitFor();
    await page
      .getByRole('list', { name: 'Findings' })
      .getByRole('button', { name: /Look here/ })
      .click();
    await page
      .getByRole('region', { name: 'Playback' })
      .getByText(/^Frame of/)
      .waitFor();
  });
});
