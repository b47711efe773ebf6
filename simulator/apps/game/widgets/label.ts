import { createCanvas } from '@napi-rs/canvas';
import type { Canvas2D } from '../../app.ts';
import { font } from '../../fonts.ts';
import { COLOR } from '../art/palette.ts';
import { type Part, type Sprite, part } from '../stage/layer.ts';

export interface TextStyle {
  face: 'display' | 'body';
  size: number;
  color: string;
  /** For text on scenery. */
  outline?: string;
}

export const TEXT = {
  title: { face: 'display', size: 46, color: COLOR.white },
  heading: { face: 'display', size: 36, color: COLOR.ink },
  body: { face: 'body', size: 32, color: COLOR.ink },
  note: { face: 'body', size: 28, color: COLOR.softInk },
  light: { face: 'display', size: 32, color: COLOR.white },
} satisfies Record<string, TextStyle>;

const LINE_HEIGHT = 1.5;
const BASELINE = 0.36;
/** Keeps letters from touching, which OCR stumbles on. */
const LETTER_SPACING = 0.03;
const SIDE_MARGIN = 8;
const MAX_WIDTHS = 1000;

const ruler = createCanvas(1, 1).getContext('2d');
const widths = new Map<string, number>();

function setFont(canvas: Canvas2D, { face, size }: TextStyle): void {
  canvas.font = font(face, size);
  canvas.letterSpacing = `${size * LETTER_SPACING}px`;
}

/** Remembered, because every label is laid out again for every frame. */
export function textWidth(text: string, style: TextStyle): number {
  const key = `${style.face} ${style.size} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    if (widths.size >= MAX_WIDTHS) widths.clear();
    setFont(ruler, style);
    width = ruler.measureText(text).width;
    widths.set(key, width);
  }
  return width;
}

/** Writes text centred on a point. */
export function write(canvas: Canvas2D, text: string, style: TextStyle, x = 0, y = 0): void {
  const left = x - textWidth(text, style) / 2;
  const baseline = y + style.size * BASELINE;
  setFont(canvas, style);
  if (style.outline) {
    canvas.lineJoin = 'round';
    canvas.lineWidth = style.size * 0.2;
    canvas.strokeStyle = style.outline;
    canvas.strokeText(text, left, baseline);
  }
  canvas.fillStyle = style.color;
  canvas.fillText(text, left, baseline);
}

export function label(text: string, style: TextStyle): Sprite {
  const margin = SIDE_MARGIN + (style.outline ? style.size * 0.1 : 0);
  return {
    key: `label ${Object.values(style).join(' ')} ${text}`,
    width: textWidth(text, style) + 2 * margin,
    height: style.size * LINE_HEIGHT,
    text,
    paint: (canvas) => write(canvas, text, style),
  };
}

/** A label whose text starts at `left`. */
export function labelFrom(left: number, y: number, text: string, style: TextStyle): Part {
  return part(label(text, style), left + textWidth(text, style) / 2, y);
}

const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });
/** More than any label has room for, so that a huge paste costs no more than a name. */
const MAX_SHOWN_LENGTH = 64;
/** Characters outside our fonts, which would be drawn in whatever font the machine has. */
const UNDRAWABLE = /[^ -~¡-ÿ\p{Script=Han}，。！？]/gu;

export function withoutLastCharacter(text: string): string {
  const last = segmenter.segment(text).containing(text.length - 1);
  return text.slice(0, last?.index ?? 0);
}

/** A player's text as one line no wider than `width`, ending in dots if it had to be cut. */
export function shorten(text: string, style: TextStyle, width: number): string {
  let shown = text.slice(0, MAX_SHOWN_LENGTH).normalize().replaceAll(UNDRAWABLE, '?');
  if (text.length <= MAX_SHOWN_LENGTH && textWidth(shown, style) <= width) return shown;
  do {
    shown = withoutLastCharacter(shown);
  } while (shown && textWidth(`${shown}...`, style) > width);
  return `${shown}...`;
}
