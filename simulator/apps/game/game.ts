import { Path2D } from '@napi-rs/canvas';
import type { App } from '../app.ts';
import { litLantern } from './art/lantern.ts';
import { COLOR } from './art/palette.ts';
import { fill, place, shade, slab } from './art/shapes.ts';
import { GameProcess } from './process.ts';
import { VERSION } from './screen.ts';
import { STRINGS } from './strings.ts';

const ICON_SIDE = 216;

export const game: App = {
  packageName: 'dev.playproof.lanternisle',
  activity: '.GameActivity',
  versionName: VERSION,
  label: STRINGS.gameTitle,
  drawIcon(canvas, size) {
    place(canvas, { x: size / 2, y: size / 2, scale: size / ICON_SIDE }, () => {
      const sky = shade(canvas, -ICON_SIDE / 2, ICON_SIDE / 2, [
        COLOR.indigo,
        COLOR.violet,
        COLOR.rose,
      ]);
      const tile = slab(0, 0, ICON_SIDE, ICON_SIDE, 50);
      fill(canvas, tile, sky);
      canvas.clip(new Path2D(tile));
      place(canvas, { y: -6, scale: 1.6 }, litLantern);
    });
  },
  start: (host, now) => new GameProcess(host, now),
};
