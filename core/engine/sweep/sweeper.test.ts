import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Player } from '../../../simulator/apps/game/player.ts';
import { hasCorpus, inCorpus } from '../../../testing/corpus.ts';
import { pictureOf } from '../../../testing/game-screens.ts';
import { rows } from '../../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../../testing/scripted-run.ts';
import { act, see, tap, taskOf } from '../../../testing/task-parts.ts';
import { assetsWith, realVision } from '../../../testing/vision.ts';
import { unstoppable } from '../../base/waiting.ts';
import { UNSCALED } from '../../model/geometry.ts';
import { textSweepSchema } from '../../model/task/text-sweep.ts';
import { stillFrame } from '../../vision/frame.ts';
import { readImage } from '../../vision/image-file.ts';
import { Vision } from '../../vision/recognizer.ts';
import { faultsIn } from './text-faults.ts';

describe('in a run', () => {
  const NODES = { A: tap('Go', { next: ['B'] }), B: tap('On') };

  function threeScreens() {
    const phone = phoneShowing(rows('Go', 'From {0}', 'ui.shop.buy'));
    const screens = [rows('On', 'ui.shop.buy', 'To {0}'), rows('商店', '5 null', '中文')];
    phone.onInput = () => phone.show(screens.shift(), 50);
    return phone;
  }

  it('reports each fault once, with its box and its node, also on the last screen', async () => {
    const text_sweep = { rule_out: ['han'], ignore: ['中文'], severity: 'error' };
    const { findings, status } = await play(threeScreens(), taskOf(NODES, { text_sweep }));
    expect(findings.map(({ node, extra }) => `${node}: ${String(extra.line)}`)).toEqual([
      'A: From {0}',
      'A: ui.shop.buy',
      'B: To {0}',
      'B: 商店',
      'B: 5 null',
    ]);
    expect(findings[0]).toMatchObject({
      type: 'text_fault',
      severity: 'error',
      message: 'A placeholder was not filled in: "{0}" in "From {0}"',
      marks: [{ box: [100, 200, 200, 240] }],
    });
    expect(status).toBe('completed');
  });

  it.each([undefined, false])('is off with text_sweep %s', async (text_sweep) => {
    expect((await play(threeScreens(), taskOf(NODES, { text_sweep }))).found).toEqual([]);
  });

  it('is switched on by a line of a recipe', async () => {
    const recipe = 'text_sweep no han ignore "中文"\ntext_sweep ignore "{0}"\ntap "Go"\ntap "On"';
    const { findings } = await play(threeScreens(), recipe);
    expect(findings.map(({ extra }) => extra.token)).toEqual(['ui.shop.buy', '商店', 'null']);
  });

  it('reads the screen of a step that recognises nothing, and keeps a secret to itself', async () => {
    const phone = phoneShowing(rows('ui.shop.buy', 'my_big_secret!9'));
    phone.onInput = () => phone.show(rows('End'), 50);
    const settings = { text_sweep: true, params: { password: 'my_big_secret!9' } };
    const run = await play(phone, taskOf({ A: act('click', { x: 1, y: 1 }) }, settings));
    expect(run.findings).toMatchObject([{ extra: { token: 'ui.shop.buy' } }]);
    expect(JSON.stringify(run.events)).not.toContain('big_secret');
  });

  it('reads a screen that only shows during a wait', async () => {
    const phone = phoneShowing({ tip_loading_03: [0, 0, 1000, 600] });
    phone.show(rows('End'), 2500);
    const run = await play(phone, taskOf({ A: see('End') }, { text_sweep: true }));
    expect(run.findings).toMatchObject([{ extra: { token: 'tip_loading_03' } }]);
  });
});

describe('with real OCR', { timeout: 120_000 }, () => {
  const { workers } = realVision();

  async function sweep(pictures, settings) {
    const tokens = new Set();
    let read = 0;
    for await (const picture of pictures) {
      const look = { frame: stillFrame(picture), scale: UNSCALED, signal: unstoppable() };
      for (const line of await new Vision(workers, assetsWith()).read(look)) {
        read++;
        for (const { token } of faultsIn(line, textSweepSchema.parse(settings))) tokens.add(token);
      }
    }
    expect(read).toBeGreaterThan(10);
    return [...tokens];
  }

  function* everyScreen(options) {
    const player = new Player(options);
    const after = (act) => {
      act();
      player.wait(300);
      return pictureOf(player);
    };
    yield after(() => {});
    yield after(() => player.wait(1500));
    yield after(() => ['terms', 'accept'].forEach((button) => player.tap(button)));
    player.restart();
    yield after(() => player.signIn());
    yield after(() => player.tap('collect'));
    for (const place of ['shop', 'mail', 'map', 'settings']) {
      yield after(() => player.tap(place));
      player.back();
    }
    yield after(() => player.tap('battle'));
    player.tap('attack');
    yield after(() => player.wait(1600));
  }

  it.each([
    ['en', { rule_out: ['han', 'kana'] }],
    ['zh', { rule_out: ['latin', 'kana'], ignore: ['Juniper'] }],
  ])('finds nothing in the healthy game in %s', async (language, settings) => {
    expect(await sweep(everyScreen({ language }), settings)).toEqual([]);
  });

  it('finds the planted faults in Chinese', async () => {
    const screens = everyScreen({ language: 'zh', bugs: ['missing-translation'] });
    expect(await sweep(screens, { rule_out: ['latin'], ignore: ['Juniper'] })).toEqual([
      '%s',
      expect.stringMatching(/^Paper ?Lantern$/),
      'null',
      'mail_festival_title',
      '{0}',
      'NaN',
    ]);
  });

  it.skipIf(!hasCorpus)("finds nothing on the corpus's screens", async () => {
    const folder = inCorpus('screens', 'images');
    async function* screens() {
      for (const name of readdirSync(folder)) yield readImage(`${folder}/${name}`);
    }
    expect(await sweep(screens(), {})).toEqual([]);
  });
});
