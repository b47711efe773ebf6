import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { Player } from '../../../simulator/apps/game/player.ts';
import { clutterOf, draw, fill, over, pageOf, toCanvas } from '../../../testing/drawing.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { assetsOf, realVision } from '../../../testing/vision.ts';
import { unstoppable } from '../../base/waiting.ts';
import { UNSCALED } from '../../model/geometry.ts';
import { setTrusted } from '../../project/trust.ts';
import { stillFrame } from '../frame.ts';
import { encodeRgbaPng } from '../image-file.ts';
import { Vision } from '../recognizer.ts';

const { eyes, workers } = realVision();
const scene = (expected, more) => ({ type: 'scene', expected, ...more });
const flat = (color, then = () => {}) =>
  draw(360, 640, (canvas) => {
    fill(canvas, color, [0, 0, 360, 640]);
    then(canvas);
  });

function shot(taps, { ms = 700, ...options } = {}) {
  const player = new Player(options).reachLobby();
  for (const name of taps) {
    player.wait(400);
    if (name === 'BACK') player.back();
    else player.tap(name);
  }
  player.wait(ms);
  const { width, height } = player.size;
  return draw(width, height, (canvas) => canvas.drawImage(player.screenshot(), 0, 0));
}

async function taught(examples) {
  const files = {};
  for (const [label, pictures] of Object.entries(examples)) {
    for (const [index, picture] of pictures.entries())
      files[`assets/scenes/${label}/${index}.png`] = await encodeRgbaPng(picture);
  }
  return assetsOf(files);
}

async function nameOf(assets, picture) {
  const look = { frame: stillFrame(picture), scale: UNSCALED, signal: unstoppable() };
  return (await new Vision(workers, assets).classify(look)).scene;
}

describe('taught scenes', () => {
  it('are known later and at another resolution, and nothing else is taken for one', async () => {
    const assets = await taught({
      lobby: [shot([])],
      'menu.mail': [shot(['Mail'])],
      battle: [shot(['Battle'], { seed: 1 }), shot(['Battle'], { seed: 2 })],
    });
    const names = [];
    for (const picture of [
      shot([], { ms: 5300 }),
      shot([], { ms: 2100, size: { width: 1080, height: 1920 } }),
      shot(['邮件'], { language: 'zh' }),
      shot(['Battle'], { seed: 3, ms: 2000 }),
      shot(['Shop']),
      shot(['Map']),
      shot(['settings']),
      // A dialog over the lobby.
      shot(['BACK']),
    ])
      names.push(await nameOf(assets, picture));
    expect(names).toEqual(['lobby', 'lobby', 'menu.mail', 'battle', ...Array(4).fill('unknown')]);

    const ask = eyes(assets);
    const mail = shot(['Mail']);
    expect((await ask(scene('menu'), mail)).hit).toMatchObject({
      center: null,
      scene: 'menu.mail',
      checked: ['blank', 'examples'],
    });
    expect((await ask(scene('lobby'), mail)).miss.reason).toContain('the screen is "menu.mail"');
    expect((await ask(scene('lobby'), shot(['Map']))).miss.reason).toMatch(
      /is 0\.\d+ like its examples/,
    );
    expect((await ask(scene('men'), mail)).miss).toMatchObject({ futile: true });
  });

  it('are their parent where two of a family fit, whatever other file is broken', async () => {
    const png = await encodeRgbaPng(shot([]));
    const assets = await assetsOf({
      'assets/scenes/lobby.day/a.png': png,
      'assets/scenes/lobby.night/a.png': png,
      'assets/scenes/shop/a.png': 'broken',
    });
    expect(await nameOf(assets, shot([]))).toBe('lobby');
    expect((await eyes(assets)(scene('shop'), shot(['Shop']))).miss.reason).toMatch(
      /a\.png is not a PNG/,
    );
  });

  it('are not reduced to a shared frame by examples that have little else in common', async () => {
    const framed = (seed) =>
      over(clutterOf(360, 640, 1), (canvas) =>
        canvas.drawImage(toCanvas(clutterOf(360, 400, seed)), 0, 240),
      );
    expect(await nameOf(await taught({ shop: [framed(2), framed(3)] }), framed(4))).toBe('unknown');
  });

  it('are unknown where two fit', async () => {
    const assets = await taught({ one: [shot([])], other: [shot([])] });
    expect((await eyes(assets)(scene('one'), shot([]))).miss.reason).toContain(
      'as much like "other"',
    );
  });
});

it('tells a blank screen from a splash, and another app from the game', async () => {
  const assets = await assetsOf({
    'config.yaml': { scene: { game_packages: ['a.game'], blank_stddev: 20 } },
  });
  const splash = flat('#000', (canvas) => fill(canvas, '#fff', [160, 320, 195, 355]));
  expect([await nameOf(assets, flat('#123')), await nameOf(assets, splash)]).toEqual([
    'blank',
    'unknown',
  ]);
  const inFront = (app) =>
    eyes(assets)(scene('other_app'), flat('#123'), { foreground: async () => app });
  expect((await inFront('a.chat')).hit.evidence).toEqual({
    package: 'a.chat',
    signal: 'other_app',
  });
  expect((await inFront('a.game')).hit).toBeNull();
});

describe("a plug-in's probes", () => {
  const page = pageOf([['Level 7', 40, 80]]);
  const PLUGINS = {
    'config.yaml': { scene: { paper: 244 } },
    'plugins/_ignored.ts': 'throw new Error("loaded")',
    'plugins/a broken.ts': 'export default function ( {',
    'plugins/场景.ts': `
      export default function (playproof: { registerProbe(probe: object): void }) {
        playproof.registerProbe({ label: 'late', order: 101, probe: () => ({}) });
        playproof.registerProbe({ label: 'clumsy', order: 1, probe: (frame) => frame.pixels([5, 5, 9, 9]) });
        playproof.registerProbe({
          label: 'level',
          async probe(frame) {
            const [red] = await frame.meanColor([0.5, 0.5, 1, 1]);
            const [line] = await frame.ocr([0, 0, 0.5, 0.25]);
            if (red === frame.settings.paper) return { label: 'level.' + line.text.at(-1), confidence: 0.6 };
          },
        });
      }`,
  };

  it('run in order, past those that are broken', async () => {
    const assets = await assetsOf(PLUGINS);
    const ask = eyes(assets);
    expect((await ask(scene('level'), page)).hit).toMatchObject({
      scene: 'level.7',
      score: 0.6,
      checked: ['blank', 'clumsy', 'level'],
    });
    expect((await ask(scene('level', { min_conf: 0.7 }), page)).miss.reason).toContain(
      '0.6, needs 0.7',
    );
    expect((await assets.scenes()).faults).toEqual([
      expect.stringMatching(/a broken\.ts:1: This plug-in did not load/),
    ]);
  });

  it('run only once the project is trusted', async () => {
    vi.stubEnv('PLAYPROOF_SETTINGS', join(scratchFolder(), 'settings.json'));
    const assets = await assetsOf(PLUGINS, false);
    expect((await eyes(assets)(scene('level'), page)).miss.reason).toContain('Pass --trust');
    await setTrusted(join(assets.examples.folder, '..', '..'), true);
    expect((await eyes(assets)(scene('level'), page)).hit).not.toBeNull();
  });
});
