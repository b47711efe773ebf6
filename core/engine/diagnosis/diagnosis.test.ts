import { describe, expect, it } from 'vitest';
import { gameScreen } from '../../../testing/game-screens.ts';
import { rows } from '../../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../../testing/scripted-run.ts';
import { see, tap, taskOf, text } from '../../../testing/task-parts.ts';
import { assetsOf, realVision } from '../../../testing/vision.ts';
import { installedPath } from '../../base/installation.ts';
import { unstoppable } from '../../base/waiting.ts';
import { recognitionSchema } from '../../model/task/recognition.ts';
import { stillFrame } from '../../vision/frame.ts';
import { Vision } from '../../vision/recognizer.ts';
import { lookAtStill } from '../look.ts';
import { examine } from './examine.ts';

describe('on one screen', () => {
  const { workers } = realVision();
  const DRAWN_AT = [720, 1280];
  const LARGE = { size: { width: 1080, height: 1920 } };
  const ADVERT = [{ bugs: ['unknown-popup'] }, 'Shop'];
  const gear = { type: 'template', template: 'gear', roi: [560, 0, 720, 160] };
  const mail = { type: 'template', template: 'mail', roi: [0, 1000, 720, 1280] };
  const claim = text('Claim all', { roi: [160, 1040, 560, 1200] });
  const title = text('Inbox', { roi: [230, 0, 490, 140] });
  const potion = text('Glow Potion', { roi: [140, 200, 440, 360] });

  it.each([
    ['below_threshold', mail, [{ bugs: ['restyled-icon'] }], /scores 0\.\d\d, needs 0\.8/],
    ['outside_roi', gear, [{ bugs: ['moved-button'] }], /outside its ROI .* at \[29, 609,/],
    ['text_differs', claim, [{ bugs: ['renamed-button'] }, 'Mail'], /"Take rewards"/],
    [
      'dimmed_or_covered',
      { type: 'template', template: 'back' },
      [{}, 'Shop', '100'],
      /but dimmed/,
    ],
    ['dimmed_or_covered', { type: 'template', template: 'back' }, ADVERT, /A dialog at/],
    ['dimmed_or_covered', potion, ADVERT, /A dialog at .* may cover it/],
    ['other_resolution', gear, [LARGE], /1\.50 times as large.*Set its "screen"/, null],
    ['other_resolution', title, [LARGE, 'Mail'], /Set its "screen"/, null],
    ['other_resolution', potion, [{ size: { width: 1280, height: 720 } }], /turned the other way/],
    ['still_there', { ...gear, inverse: true }, [{}], /still there/],
    ['unusable', { ...gear, template: 'nothing' }, [{}], /There is no template "nothing"/],
    ['absent', gear, [{}, 'Mail'], /not found/],
    ['absent', claim, [{ bugs: ['black-screen'] }, 'Battle'], /The screen is blank/],
    ['absent', mail, [{}, 'settings'], /not found/],
    ['outside_roi', { type: 'and', all_of: [mail, gear] }, [{ bugs: ['moved-button'] }], /"gear"/],
    ['outside_roi', { type: 'or', any_of: [title, gear] }, [{ bugs: ['moved-button'] }], /"gear"/],
  ])('finds %s (%#)', async (cause, written, shown, reason, drawnAt = DRAWN_AT) => {
    const assets = await assetsOf({
      'config.yaml': { templates: { dir: installedPath('assets', 'templates') } },
    });
    const screen = drawnAt ?? undefined;
    const sources = { recognizer: new Vision(workers, assets), screen, signal: unstoppable() };
    const look = lookAtStill({ frame: stillFrame(gameScreen(...shown)) }, sources);
    const clue = await examine(recognitionSchema.parse(written), look, { screen });
    expect(clue).toMatchObject({ cause, reason: expect.stringMatching(reason) });
  });
});

describe('in a run', () => {
  const task = (second) =>
    taskOf(
      { A: tap('Shop', { next: ['B'] }), B: second },
      { package: 'com.game', back_fallback: false },
    );

  async function diagnosisOf(phone, second = see('Market')) {
    const run = await play(phone, task(second));
    const [diagnosis] = run.findings.at(-1).diagnoses;
    expect(run.error).toContain(diagnosis.message);
    return diagnosis;
  }

  it('names the app that has come in front', async () => {
    const phone = phoneShowing(rows('Shop'));
    phone.onInput = () => (phone.inFront = 'com.android.vending');
    expect(await diagnosisOf(phone)).toMatchObject({
      node: 'B',
      cause: 'other_app',
      message: expect.stringContaining('com.android.vending, not com.game'),
    });
  });

  it('blames a tap that changed nothing, and not the ROI that its button is outside of', async () => {
    const shopTitle = { ...see('Shop'), recognition: text('Shop', { roi: [0, 0, 1000, 80] }) };
    const diagnosis = await diagnosisOf(phoneShowing(rows('Shop')), shopTitle);
    expect(diagnosis.cause).toBe('wedged_input');
    expect(diagnosis.message).toMatch(/tap at \[150, 120\]: the app stopped consuming input/);
    expect(diagnosis.message).not.toContain('move the ROI');
  });

  it('does not blame a tap that changed only the text that is sought', async () => {
    const phone = phoneShowing(rows('Shop', 'Gold 1'));
    phone.onInput = () => phone.show(rows('Shop', 'Gold 300'), 50);
    expect(await diagnosisOf(phone, see('Gold 2'))).toMatchObject({
      cause: 'text_differs',
      text: 'Gold 300',
    });
  });

  it('does not take the dialog that the last step was in for a cover', async () => {
    const dialog = { Terms: [200, 300, 800, 700] };
    const inDialog = { A: see('Terms', { next: ['B'] }), B: see('Pay') };
    const causeIn = async (nodes) => {
      const run = await play(phoneShowing(dialog), taskOf(nodes, { back_fallback: false }));
      return run.findings[0].diagnoses[0].cause;
    };
    expect([await causeIn(inDialog), await causeIn({ B: inDialog.B })]).toEqual([
      'absent',
      'dimmed_or_covered',
    ]);
  });

  it('tells a device problem from a miss', async () => {
    const phone = phoneShowing(rows('Shop'));
    phone.onInput = () => (phone.isLocked = true);
    expect(await diagnosisOf(phone)).toEqual({
      node: 'B',
      cause: 'device_problem',
      message: 'phone is locked',
    });
  });
});
