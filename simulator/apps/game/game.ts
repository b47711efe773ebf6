import { Path2D } from '@napi-rs/canvas';
import type { App, Canvas2D } from '../app.ts';
import { litLantern } from './art/lantern.ts';
import { COLOR } from './art/palette.ts';
import { fill, place, shade, slab } from './art/shapes.ts';
import { GameProcess } from './process.ts';
import { STRINGS } from './strings.ts';

const ICON_SIDE = 216;

export function gameOfBuild(build: number): App {
  const versionName = `1.${build}.0`;
  return {
    packageName: 'dev.playproof.lanternisle',
    activity: '.GameActivity',
    versionName,
    versionCode: build,
    label: STRINGS.gameTitle,
    isDebuggable: true,
    permissions: ['android.permission.POST_NOTIFICATIONS', 'android.permission.RECORD_AUDIO'],
    linkScheme: 'lanternisle',
    drawIcon,
    start: (host, now) => new GameProcess(host, versionName, now),
  };
}

function drawIcon(canvas: Canvas2D, size: number): void {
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
}
