import { DUSK } from '../art/backdrops.ts';
import { litLantern } from '../art/lantern.ts';
import { COLOR } from '../art/palette.ts';
import { fill, shade, slab } from '../art/shapes.ts';
import type { Game, Screen } from '../screen.ts';
import { type Sprite, group, part, sprite, square } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { homeScene } from '../widgets/ambience.ts';
import { TEXT, type TextStyle, label } from '../widgets/label.ts';
import { pill } from '../widgets/panel.ts';

const LOADING_MS = 1200;
const BAR = { width: 460, height: 26 };
const BAR_STEPS = 24;
const LOGO: TextStyle = { face: 'display', size: 100, color: COLOR.flame, outline: COLOR.ink };
const EMBLEM = sprite('emblem', square(224), litLantern);

function progressBar(step: number): Sprite {
  return sprite(`progress ${step}`, BAR, (canvas) => {
    const width = BAR.height + ((BAR.width - BAR.height) * step) / BAR_STEPS;
    const gold = shade(canvas, -BAR.height / 2, BAR.height / 2, [COLOR.flame, COLOR.amber]);
    fill(canvas, slab((width - BAR.width) / 2, 0, width, BAR.height, BAR.height / 2), gold);
  });
}

export function splash(game: Game): Screen {
  const start = game.now;
  return {
    tick() {
      if (game.now - start >= LOADING_MS) game.go(game.progress.name ? game.landing : 'agreement');
    },
    layer() {
      const elapsed = game.now - start;
      const step = Math.ceil(Math.min(1, elapsed / LOADING_MS) * BAR_STEPS);
      return {
        backdrop: DUSK,
        elements: [
          ...homeScene({ x: CENTRE.x, y: 730 }, elapsed),
          ...group({ x: CENTRE.x, y: 350 }, [
            part(EMBLEM, 0, -130),
            part(label(game.text('gameTitle'), LOGO)),
          ]),
          ...group({ x: CENTRE.x, y: 1130 }, [
            part(pill(BAR.width + 18, BAR.height + 18)),
            part(progressBar(step)),
            part(label(game.text('loading'), { ...TEXT.light, outline: COLOR.ink }), 0, 62),
          ]),
        ],
      };
    },
  };
}
