import type { Canvas2D, Size } from '../../app.ts';
import type { Backdrop } from '../stage/layer.ts';
import { litLantern } from './lantern.ts';
import { COLOR, faded } from './palette.ts';
import { fill, glow, line, oval, place, scatter, shade, slab, star } from './shapes.ts';

function wash(canvas: Canvas2D, { width, height }: Size, colors: string[]): void {
  canvas.fillStyle = shade(canvas, 0, height, colors);
  canvas.fillRect(0, 0, width, height);
}

function stars(canvas: Canvas2D, { width, height }: Size): void {
  const count = (width * height) / 7000;
  for (let index = 0; index < count; index++) {
    const depth = scatter(index, 2);
    const x = scatter(index, 1) * width;
    const y = depth * height;
    const shape = index % 9 === 0 ? star(x, y, 8, 2, 4) : oval(x, y, 1 + scatter(index, 3));
    fill(canvas, shape, faded(COLOR.cream, 0.85 * (1 - depth)));
  }
}

/** A row of round tops along `y`, solid from there to the bottom. */
function bank(canvas: Canvas2D, size: Size, y: number, color: string): void {
  const spacing = 95;
  for (let index = 0; index <= size.width / spacing + 1; index++) {
    const radius = 58 + scatter(index, y) * 34;
    fill(canvas, oval(index * spacing - 20, y + scatter(index, y + 1) * 36, radius), color);
  }
  canvas.fillRect(0, y, size.width, size.height - y);
}

const CLOUD = 'M-70 20A19 19 0 0 1 -62 -16A36 36 0 0 1 6 -24A28 28 0 0 1 56 -12A17 17 0 1 1 66 20Z';

export function cloud(canvas: Canvas2D, color: string): void {
  fill(canvas, CLOUD, color);
}

function moon(canvas: Canvas2D): void {
  glow(canvas, 0, 0, 150, COLOR.lilac);
  fill(canvas, oval(0, 0, 46), COLOR.cream);
  fill(canvas, oval(-15, -12, 10) + oval(16, 10, 7) + oval(-7, 22, 5), COLOR.sand);
}

export const DUSK: Backdrop = {
  key: 'dusk',
  paint(canvas, size) {
    const { width, height } = size;
    const { night, indigo, violet, orchid, rose, peach } = COLOR;
    wash(canvas, size, [night, indigo, violet, orchid, rose, peach, peach]);
    stars(canvas, { width, height: height * 0.6 });
    place(canvas, { x: width * 0.84, y: height * 0.2 }, moon);
    for (const [across, down, scale] of [
      [0.1, 0.27, 1.1],
      [0.95, 0.37, 1.3],
      [0.04, 0.62, 1.4],
      [0.9, 0.66, 1],
    ] as const) {
      place(canvas, { x: across * width, y: down * height, scale }, () => {
        cloud(canvas, faded(COLOR.blossom, 0.24));
      });
    }
    bank(canvas, size, height * 0.82, '#f7a3a8');
    bank(canvas, size, height * 0.88, '#c873a9');
    bank(canvas, size, height * 0.95, '#7e4c9f');
  },
};

const GARLAND_SPAN = 180;

function garland(canvas: Canvas2D, width: number, y: number): void {
  const spans = Math.round(width / GARLAND_SPAN);
  const span = width / spans;
  for (let index = 0; index < spans; index++) {
    line(canvas, `M${index * span} ${y}q${span / 2} 36 ${span} 0`, COLOR.wood, 3);
    place(canvas, { x: (index + 0.5) * span, y: y + 36, scale: 0.42 }, litLantern);
  }
}

/** Behind lists: quiet, with a garland under the title bar. */
export const EVENING: Backdrop = {
  key: 'evening',
  paint(canvas, size) {
    wash(canvas, size, [COLOR.night, COLOR.indigo, COLOR.violet, COLOR.orchid]);
    stars(canvas, size);
    bank(canvas, size, size.height * 0.9, '#7a479c');
    bank(canvas, size, size.height * 0.97, '#533587');
    garland(canvas, size.width, size.height * 0.1);
  },
};

function treeLine(canvas: Canvas2D, width: number, y: number, scale: number, color: string): void {
  const outline = 'M0 -260L44 -170H24L66 -90H40L88 0H-88L-40 -90H-66L-24 -170H-44Z';
  const spacing = 100 * scale;
  for (let index = 0; index <= width / spacing + 1; index++) {
    const height = scale * (0.75 + scatter(index, scale) * 0.45);
    place(canvas, { x: index * spacing - 20, y, scale: height }, () => {
      line(canvas, outline, color, 10);
      fill(canvas, outline, color);
    });
  }
}

function mushroom(canvas: Canvas2D): void {
  glow(canvas, 0, -22, 60, COLOR.aqua);
  fill(canvas, slab(0, -10, 11, 24, 5), COLOR.ice);
  fill(canvas, 'M-23 -17Q-20 -42 0 -42T23 -17Q0 -11 -23 -17Z', COLOR.aqua);
  fill(canvas, oval(-8, -29, 4) + oval(9, -25, 3), COLOR.white);
}

export const GROVE: Backdrop = {
  key: 'grove',
  paint(canvas, size) {
    const { width, height } = size;
    const horizon = height * 0.33;
    wash(canvas, { width, height: horizon + 1 }, [COLOR.night, COLOR.indigo, '#6f8fc0']);
    stars(canvas, { width, height: horizon });
    treeLine(canvas, width, horizon, 0.95, '#44609a');
    treeLine(canvas, width, horizon + 10, 0.65, '#27527a');
    canvas.fillStyle = shade(canvas, horizon, height, [COLOR.pine, COLOR.jade, COLOR.pine]);
    canvas.fillRect(0, horizon, width, height);
    fill(canvas, oval(width / 2, height * 0.6, width * 0.5, height * 0.21), '#a5eec026');
    fill(canvas, oval(width / 2, height * 0.6, width * 0.38, height * 0.15), '#a5eec01c');

    const mist = [faded(COLOR.ice, 0), faded(COLOR.ice, 0.4), faded(COLOR.ice, 0)];
    canvas.fillStyle = shade(canvas, horizon - 90, horizon + 90, mist);
    canvas.fillRect(0, horizon - 90, width, 180);

    for (let tuft = 0; tuft < width / 18; tuft++) {
      const x = scatter(tuft, 5) * width;
      const y = height * (0.38 + scatter(tuft, 6) * 0.5);
      line(canvas, `M${x - 8} ${y - 9}l5 9m4 0v-14m4 14l5 -9`, faded(COLOR.mint, 0.3), 3);
    }
    bank(canvas, size, height * 0.93, '#174a5c');
    bank(canvas, size, height, '#15304f');
    for (const [across, down, scale] of [
      [0.06, 0.39, 0.8],
      [0.93, 0.4, 0.9],
      [0.07, 0.87, 1.4],
      [0.15, 0.89, 0.9],
      [0.91, 0.88, 1.2],
    ] as const) {
      place(canvas, { x: across * width, y: down * height, scale }, mushroom);
    }
  },
};

export const OPEN_SKY: Backdrop = {
  key: 'open sky',
  paint(canvas, size) {
    wash(canvas, size, [COLOR.night, '#34408f', '#5f68b8', '#b583bf']);
    stars(canvas, size);
  },
};

export function flat(color: string): Backdrop {
  return { key: color, paint: (canvas, size) => wash(canvas, size, [color, color]) };
}
