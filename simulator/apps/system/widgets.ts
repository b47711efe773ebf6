import type { Canvas2D, Language, Size } from '../app.ts';
import { font } from '../fonts.ts';
import type { Bounds, Widget } from './system-screen.ts';

// The clock is stopped, so that the system's screens are still.
export const TIME = '10:08';
export const DATE: Record<Language, string> = { en: 'Tuesday, June 4', zh: '6月4日 星期二' };

const WHITE = '#ffffff';
const STATUS_BAR_HEIGHT = 28;

export interface TextStyle {
  size: number;
  face?: 'display' | 'body';
  color?: string;
  align?: 'left' | 'center';
}

export function paintText(canvas: Canvas2D, text: string, bounds: Bounds, style: TextStyle): void {
  const [left, top, right, bottom] = bounds;
  const { size, face = 'body', color = WHITE, align = 'center' } = style;
  canvas.font = font(face, size);
  canvas.fillStyle = color;
  canvas.textAlign = align;
  const x = align === 'left' ? left : (left + right) / 2;
  // Placed by the baseline, which Latin and Chinese glyphs share.
  canvas.fillText(text, x, (top + bottom) / 2 + size * 0.36, right - left);
}

export function textView(
  resourceId: string,
  text: string,
  bounds: Bounds,
  style: TextStyle,
): Widget {
  return {
    className: 'android.widget.TextView',
    resourceId,
    text,
    bounds,
    paint: (canvas) => paintText(canvas, text, bounds, style),
  };
}

export function fillRounded(canvas: Canvas2D, bounds: Bounds, radius: number): void {
  const [left, top, right, bottom] = bounds;
  canvas.beginPath();
  canvas.roundRect(left, top, right - left, bottom - top, radius);
  canvas.fill();
}

/** The status bar and the gesture handle. They are other windows, so no dump lists them. */
export function paintSystemBars(canvas: Canvas2D, screen: Size): void {
  const { width } = screen;
  paintText(canvas, TIME, [18, 0, 80, STATUS_BAR_HEIGHT], { size: 13, align: 'left' });
  paintText(canvas, '82%', [width - 44, 0, width - 14, STATUS_BAR_HEIGHT], { size: 12 });

  const battery = width - 54;
  fillRounded(canvas, [battery, 9, battery + 7, 20], 1.5);
  fillRounded(canvas, [battery + 2, 7.5, battery + 5, 10], 0.5);
  for (let bar = 0; bar < 4; bar++) {
    const left = width - 75 + bar * 3.6;
    fillRounded(canvas, [left, 16.5 - bar * 2.7, left + 2.4, 20], 0.8);
  }
  const wifi = width - 88;
  canvas.beginPath();
  canvas.moveTo(wifi, 20.5);
  canvas.arc(wifi, 20.5, 12, -Math.PI * 0.73, -Math.PI * 0.27);
  canvas.fill();

  canvas.fillStyle = 'rgba(255, 255, 255, 0.8)';
  fillRounded(canvas, gestureHandle(screen), 2);
}

export function gestureHandle({ width, height }: Size): Bounds {
  return [width / 2 - 48, height - 12, width / 2 + 48, height - 8];
}
