import { Path2D } from '@napi-rs/canvas';
import { gem } from '../art/goods.ts';
import { coin, cross, gift } from '../art/icons.ts';
import { COLOR, faded } from '../art/palette.ts';
import { TURN, fill, glow, place, slab, star } from '../art/shapes.ts';
import type { Dialog, Game } from '../screen.ts';
import { part, sprite } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { bevel, roundButton } from '../widgets/button.ts';
import { TEXT, type TextStyle, label } from '../widgets/label.ts';
import { dialogLayer } from '../widgets/panel.ts';

const POSTER = { width: 696, height: 880 };
const TOP_MARGIN = 16;
const RAYS = 14;
const HEADLINE: TextStyle = { face: 'display', size: 78, color: COLOR.flame, outline: COLOR.ink };

const TREASURE = [
  { drawing: gem, x: -205, y: -40, scale: 1.2, angle: -0.4 },
  { drawing: gem, x: 210, y: -60, scale: 1, angle: 0.4 },
  { drawing: gift, x: 0, y: 30, scale: 3.3, angle: 0 },
  { drawing: coin, x: -180, y: 160, scale: 0.95, angle: -0.3 },
  { drawing: coin, x: 225, y: 110, scale: 0.7, angle: 0.3 },
  { drawing: gem, x: 150, y: 180, scale: 1.2, angle: 0.2 },
];

const POSTER_ART = sprite('poster', POSTER, (canvas) => {
  bevel(canvas, { size: POSTER, radius: 44, tone: 'red' }, () => {
    canvas.clip(new Path2D(slab(0, 0, POSTER.width - 8, POSTER.height - 18, 44)));
    for (let ray = 0; ray < RAYS; ray++) {
      place(canvas, { y: 40, angle: (ray / RAYS) * TURN }, () => {
        fill(canvas, 'M0 0L-80 -700H80Z', faded(COLOR.gold, 0.18));
      });
    }
    glow(canvas, 0, 40, 340, COLOR.flame);
    fill(canvas, star(-130, -150, 26, 7, 4) + star(140, -160, 18, 5, 4), COLOR.white);
    for (const item of TREASURE) place(canvas, item, item.drawing);
  });
});

/** The popup that no task expects. */
export function advert(game: Game): Dialog {
  const close = (): void => game.closeDialog();
  return {
    back: close,
    layer() {
      const parts = [
        part(POSTER_ART),
        part(label(game.text('offerTitle'), HEADLINE), 0, -280),
        part(label(game.text('offerBody'), { ...TEXT.title, outline: COLOR.ink }), 0, 330),
        roundButton({
          id: 'close',
          icon: cross,
          side: 60,
          offset: { x: 296, y: -388 },
          onTap: close,
        }),
      ];
      // Hung from the top edge, so that it hides the shop's title on a tall display too.
      const drop = TOP_MARGIN + POSTER.height / 2;
      const hung = parts.map(({ offset = { x: 0, y: 0 }, ...rest }) => {
        return { ...rest, offset: { x: offset.x, y: offset.y + drop } };
      });
      return dialogLayer(hung, { x: CENTRE.x, y: 0 });
    },
  };
}
