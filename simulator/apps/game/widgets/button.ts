import type { Canvas2D, Size } from '../../app.ts';
import { ICON_SIDE } from '../art/icons.ts';
import { COLOR, TONES, type ToneName } from '../art/palette.ts';
import { type Drawing, fill, line, place, shade, slab } from '../art/shapes.ts';
import { type Part, type Point, type Sprite, square } from '../stage/layer.ts';
import { type TextStyle, textWidth, write } from './label.ts';

const BEVEL = 9;
const PRESS_DEPTH = 6;
const RIM = 3;
const ICON_GAP = 16;
const STANDARD: Size = { width: 300, height: 100 };
const TILE: Size = { width: 184, height: 190 };

interface Surface {
  size: Size;
  radius: number;
  tone: ToneName;
}

interface Control {
  /** Also names the icon in the sprite's key, so one id keeps one icon. */
  id: string;
  offset?: Point;
  tone?: ToneName;
  onTap: () => void;
}

/** A raised block. `content` is drawn around the middle of its top face. */
export function bevel(canvas: Canvas2D, surface: Surface, content?: Drawing, sunk = 0): void {
  const { top, bottom, edge } = TONES[surface.tone];
  const width = surface.size.width - 2 * RIM;
  const height = surface.size.height - 2 * RIM;
  const faceHeight = height - BEVEL;
  const body = slab(0, sunk / 2, width, height - sunk, surface.radius);
  line(canvas, body, COLOR.ink, 2 * RIM);
  fill(canvas, body, edge);
  place(canvas, { y: sunk - BEVEL / 2 }, () => {
    const face = slab(0, 0, width, faceHeight, surface.radius);
    const gloss = shade(canvas, -faceHeight / 2, 0, [COLOR.shine, '#ffffff00']);
    fill(canvas, face, shade(canvas, -faceHeight / 2, faceHeight / 2, [top, bottom]));
    line(canvas, slab(0, 0, width - 8, faceHeight - 8, surface.radius - 4), gloss, 4);
    if (sunk > 0) fill(canvas, face, '#1b154626');
    content?.(canvas);
  });
}

function pushable(control: Control, surface: Surface, content: Drawing, text?: string): Part {
  const look = (sunk: number): Sprite => ({
    key: `button ${control.id} ${surface.tone} ${surface.size.width} ${sunk} ${text}`,
    ...surface.size,
    text,
    paint: (canvas) => bevel(canvas, surface, content, sunk),
  });
  const { id, offset, onTap } = control;
  return { sprite: look(0), offset, button: { id, pressed: look(PRESS_DEPTH), onTap } };
}

interface TextButton extends Control {
  text: string;
  size?: Size;
  textSize?: number;
  icon?: Drawing;
  /** Greys it out, and it takes no taps. */
  disabled?: boolean;
}

export function textButton(options: TextButton): Part {
  const { text, icon, disabled, size = STANDARD, textSize = 40 } = options;
  const tone = disabled ? 'grey' : (options.tone ?? 'gold');
  const style: TextStyle = { face: 'display', size: textSize, color: TONES[tone].text };
  const content: Drawing = (canvas) => {
    const iconSide = textSize * 1.3;
    const iconRoom = icon ? iconSide + ICON_GAP : 0;
    const iconX = (iconSide - iconRoom - textWidth(text, style)) / 2;
    if (icon) place(canvas, { x: iconX, scale: iconSide / ICON_SIDE }, icon);
    write(canvas, text, style, iconRoom / 2);
  };
  const button = pushable(options, { size, radius: size.height * 0.32, tone }, content, text);
  return disabled ? { ...button, button: undefined } : button;
}

export function roundButton(options: Control & { icon: Drawing; side?: number }): Part {
  const { icon, side = 92, tone = 'violet' } = options;
  return pushable(options, { size: square(side), radius: side / 2 - RIM, tone }, (canvas) => {
    place(canvas, { scale: (side * 0.6) / ICON_SIDE }, icon);
  });
}

/** An icon above its label. A tap on either presses it. */
export function tileButton(options: Control & { icon: Drawing; text: string }): Part {
  const { icon, text, tone = 'violet' } = options;
  const content: Drawing = (canvas) => {
    place(canvas, { y: -26 }, icon);
    write(canvas, text, { face: 'display', size: 36, color: TONES[tone].text }, 0, 54);
  };
  return pushable(options, { size: TILE, radius: 38, tone }, content, text);
}
