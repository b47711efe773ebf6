import type { Size } from '../../app.ts';
import { flat } from '../art/backdrops.ts';
import { icon } from '../art/icons.ts';
import { COLOR, TONES, type ToneName, faded } from '../art/palette.ts';
import { type Drawing, fill, line, place, slab } from '../art/shapes.ts';
import { type Layer, type Part, type Sprite, group, part, sprite, square } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { bevel, textButton } from './button.ts';
import { TEXT, label } from './label.ts';

const SCRIM = flat(faded('#080418', 0.5));
const CHOICE: Size = { width: 240, height: 100 };
const PANEL_WIDTH = 620;
const BANNER: Size = { width: 520, height: 100 };

export function card(size: Size, tone: ToneName = 'paper', radius = 30): Sprite {
  return sprite(`card ${size.width}x${size.height} ${tone} ${radius}`, size, (canvas) => {
    bevel(canvas, { size, radius, tone });
  });
}

/** A dark plate that keeps light text readable on any scenery. */
export function pill(width: number, height = 68): Sprite {
  return sprite(`pill ${width}x${height}`, { width, height }, (canvas) => {
    const shape = slab(0, 0, width - 4, height - 4, height / 2 - 2);
    fill(canvas, shape, COLOR.night);
    line(canvas, shape, COLOR.violet, 3);
  });
}

/** An icon on a coloured square. `name` tells one drawing from another. */
export function framedIcon(drawing: Drawing, name: string, side: number): Sprite {
  return sprite(`framed ${name} ${side}`, square(side), (canvas) => {
    fill(canvas, slab(0, 0, side, side, side * 0.22), '#d9c6f5');
    icon(drawing, name, side * 0.92).paint(canvas);
  });
}

function frame(height: number): Sprite {
  const size = { width: PANEL_WIDTH, height };
  return sprite(`frame ${height}`, size, (canvas) => {
    bevel(canvas, { size, radius: 48, tone: 'paper' }, () => {
      canvas.setLineDash([2, 12]);
      line(canvas, slab(0, 0, PANEL_WIDTH - 40, height - 50, 32), COLOR.tan, 4);
    });
  });
}

function banner(tone: ToneName): Sprite {
  return sprite(`banner ${tone}`, { width: 660, height: 124 }, (canvas) => {
    for (const side of [-1, 1]) {
      const tail = `M${side * 230} -30H${side * 324}L${side * 302} 6L${side * 324} 42H${side * 230}Z`;
      line(canvas, tail, COLOR.ink, 6);
      fill(canvas, tail, TONES[tone].bottom);
      fill(canvas, tail, COLOR.shadow);
    }
    place(canvas, { y: 4 }, () => bevel(canvas, { size: BANNER, radius: 26, tone }));
  });
}

export interface Panel {
  title: string;
  height: number;
  tone?: ToneName;
  /** Placed from the middle of the panel. */
  content: Part[];
}

/** A sheet of paper under a title banner. */
export function panel({ title, height, tone = 'violet', content }: Panel): Part[] {
  const titleY = -height / 2 + 10;
  return [
    part(frame(height)),
    part(banner(tone), 0, titleY),
    part(label(title, TEXT.title), 0, titleY),
    ...content,
  ];
}

interface Answer {
  id: string;
  text: string;
  onTap: () => void;
}

/** Two buttons side by side, the one that goes ahead on the right. */
export function choice(y: number, no: Answer, yes: Answer): Part[] {
  return [
    textButton({ ...no, size: CHOICE, offset: { x: -138, y }, tone: 'violet' }),
    textButton({ ...yes, size: CHOICE, offset: { x: 138, y } }),
  ];
}

/** Dims what is behind it. */
export function dialogLayer(parts: Part[], at = CENTRE): Layer {
  return { backdrop: SCRIM, elements: group(at, parts) };
}
