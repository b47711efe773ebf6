import type { Canvas2D } from '../../app.ts';
import { type Sprite, sprite } from '../stage/layer.ts';
import { COLOR, faded } from './palette.ts';
import { type Drawing, fill, inked, line, oval, place, shade } from './shapes.ts';

const ROUND_BODY = 'M-42 14C-42 -18 -24 -32 0 -32S42 -18 42 14C42 38 22 43 0 43S-42 38 -42 14Z';
const FLAME_BODY =
  'M-40 14Q-42 -14 -24 -34Q-21 -26 -15 -23Q-14 -44 8 -54Q5 -34 26 -20Q41 -7 40 14' +
  'C40 38 22 43 0 43S-40 38 -40 14Z';
const HORNED_BODY =
  'M-42 36V4Q-42 -12 -34 -21L-36 -48L-15 -31Q0 -35 15 -31L36 -48L34 -21Q42 -12 42 4V36' +
  'Q35 48 24 37Q12 51 0 38Q-12 51 -24 37Q-35 48 -42 36Z';

function happyFace(canvas: Canvas2D): void {
  for (const side of [-1, 1]) {
    fill(canvas, oval(side * 15, 7, 5, 6.5), COLOR.ink);
    fill(canvas, oval(side * 15 + 1.5, 4.5, 2), COLOR.white);
    fill(canvas, oval(side * 27, 18, 7, 4.5), faded(COLOR.rose, 0.7));
  }
  line(canvas, 'M-6 17Q0 24 6 17', COLOR.ink, 3);
}

function mochi(canvas: Canvas2D): void {
  for (const side of [-1, 1]) {
    place(canvas, { x: side * 20, y: -34, angle: side * 0.3 }, () => {
      inked(canvas, oval(0, 0, 10, 18), COLOR.white);
      fill(canvas, oval(0, -1, 4.5, 11), COLOR.blossom);
    });
  }
  inked(canvas, ROUND_BODY, shade(canvas, -20, 44, [COLOR.white, COLOR.white, COLOR.lilac]));
  happyFace(canvas);
}

function spark(canvas: Canvas2D): void {
  inked(canvas, FLAME_BODY, shade(canvas, -54, 40, [COLOR.coral, COLOR.amber, COLOR.gold]));
  fill(canvas, oval(0, 15, 31, 24), faded(COLOR.flame, 0.8));
  happyFace(canvas);
}

function sprout(canvas: Canvas2D): void {
  inked(canvas, 'M0 -30Q-2 -56 28 -53Q27 -33 0 -30Z', COLOR.grass);
  inked(canvas, 'M0 -30Q-2 -50 -23 -47Q-21 -32 0 -30Z', COLOR.mint);
  inked(canvas, ROUND_BODY, shade(canvas, -32, 44, [COLOR.mint, COLOR.mint, COLOR.grass]));
  fill(canvas, oval(-18, -16, 9, 5), COLOR.shine);
  happyFace(canvas);
}

function gloom(canvas: Canvas2D): void {
  inked(canvas, HORNED_BODY, shade(canvas, -48, 44, [COLOR.lilac, COLOR.orchid, COLOR.violet]));
  for (const side of [-1, 1]) {
    fill(canvas, `M${side * 6} 3L${side * 28} -7Q${side * 27} 19 ${side * 6} 3Z`, COLOR.flame);
  }
  line(canvas, 'M-10 23L-5 19L0 23L5 19L10 23', COLOR.ink, 3);
}

/** Each is about 90 wide and 105 tall, around the origin. */
export const SPIRITS = { mochi, spark, sprout, gloom } satisfies Record<string, Drawing>;
export type SpiritKind = keyof typeof SPIRITS;

export function spirit(kind: SpiritKind, scale = 1): Sprite {
  const size = { width: 94 * scale, height: 110 * scale };
  return sprite(`${kind} ${scale}`, size, (canvas) => {
    place(canvas, { y: 4 * scale, scale }, SPIRITS[kind]);
  });
}
