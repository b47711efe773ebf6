import { type Canvas, createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Box } from '../core/model/geometry.ts';
import { cutOut, type RgbaPicture } from '../core/vision/picture.ts';
import { font } from '../simulator/apps/fonts.ts';

export function draw(
  width: number,
  height: number,
  paint: (canvas: SKRSContext2D) => void,
): RgbaPicture {
  const canvas = createCanvas(width, height).getContext('2d');
  paint(canvas);
  const data = new Uint8Array(canvas.getImageData(0, 0, width, height).data);
  return { format: 'rgba', width, height, data };
}

/** Overlapping coloured shapes, the same for the same seed. No part looks like another. */
export function paintClutter(canvas: SKRSContext2D, seed: number): void {
  const { width, height } = canvas.canvas;
  let state = seed;
  const random = (limit: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state / 2 ** 32) * limit;
  };
  canvas.fillStyle = '#345';
  canvas.fillRect(0, 0, width, height);
  for (let shape = 0; shape < (width * height) / 60; shape++) {
    canvas.fillStyle = `hsl(${random(360)}, 80%, ${20 + random(65)}%)`;
    canvas.beginPath();
    canvas.ellipse(random(width), random(height), 2 + random(9), 2 + random(9), random(3), 0, 7);
    canvas.fill();
  }
}

export function clutterOf(width: number, height: number, seed: number): RgbaPicture {
  return draw(width, height, (canvas) => paintClutter(canvas, seed));
}

/** A copy of a picture, with more painted on it. */
export function over(picture: RgbaPicture, paint: (canvas: SKRSContext2D) => void): RgbaPicture {
  return draw(picture.width, picture.height, (canvas) => {
    canvas.drawImage(toCanvas(picture), 0, 0);
    paint(canvas);
  });
}

export function fill(canvas: SKRSContext2D, color: string, [x1, y1, x2, y2]: Box): void {
  canvas.fillStyle = color;
  canvas.fillRect(x1, y1, x2 - x1, y2 - y1);
}

/** Dark text on paper, each line at its left edge and baseline. */
export function pageOf(lines: [text: string, x: number, y: number][]): RgbaPicture {
  return draw(720, 640, (canvas) => {
    canvas.fillStyle = '#f4ecd8';
    canvas.fillRect(0, 0, 720, 640);
    canvas.fillStyle = '#222';
    canvas.font = font('body', 36);
    for (const [text, x, y] of lines) canvas.fillText(text, x, y);
  });
}

export function crop(picture: RgbaPicture, box: Box): RgbaPicture {
  const part = cutOut(picture, box).picture;
  return { format: 'rgba', width: part.width, height: part.height, data: part.data };
}

export function toCanvas({ width, height, data }: RgbaPicture): Canvas {
  const context = createCanvas(width, height).getContext('2d');
  const pixels = context.createImageData(width, height);
  pixels.data.set(data);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
