import { seededRandom } from '../../phone/random.ts';
import type { Canvas2D, Size } from '../app.ts';

const STAR_COUNT = 60;

/** From the farthest to the nearest. `top` and `swell` are shares of the screen's height. */
const RIDGES = [
  { color: '#7a5c9e', top: 0.68, swell: 0.035, phase: 0.6 },
  { color: '#4f4488', top: 0.75, swell: 0.04, phase: 2.9 },
  { color: '#2f3068', top: 0.83, swell: 0.035, phase: 4.4 },
  { color: '#191d45', top: 0.91, swell: 0.025, phase: 1.7 },
];

/** Hills at dusk. */
export function paintWallpaper(canvas: Canvas2D, screen: Size): void {
  const { width, height } = screen;
  const sky = canvas.createLinearGradient(0, 0, 0, height * 0.72);
  sky.addColorStop(0, '#16204f');
  sky.addColorStop(0.5, '#46488f');
  sky.addColorStop(0.82, '#b9709b');
  sky.addColorStop(1, '#f7b087');
  canvas.fillStyle = sky;
  canvas.fillRect(0, 0, width, height);

  const random = seededRandom(7);
  for (let star = 0; star < STAR_COUNT; star++) {
    const depth = random();
    canvas.fillStyle = `rgba(255, 255, 255, ${0.55 * (1 - depth)})`;
    fillCircle(canvas, random() * width, height * (0.08 + depth * 0.42), 0.4 + random() * 0.6);
  }
  canvas.fillStyle = '#ffe2b8';
  fillCircle(canvas, width * 0.76, height * 0.66, 30);
  for (const ridge of RIDGES) paintRidge(canvas, screen, ridge);
}

function fillCircle(canvas: Canvas2D, x: number, y: number, radius: number): void {
  canvas.beginPath();
  canvas.arc(x, y, radius, 0, Math.PI * 2);
  canvas.fill();
}

function paintRidge(canvas: Canvas2D, screen: Size, ridge: (typeof RIDGES)[number]): void {
  const { color, top, swell, phase } = ridge;
  canvas.fillStyle = color;
  canvas.beginPath();
  canvas.moveTo(0, screen.height);
  for (let x = 0; x < screen.width + 2; x += 2) {
    const wave = Math.sin(x / 75 + phase) + 0.35 * Math.sin(x / 31 + phase * 2);
    canvas.lineTo(x, screen.height * (top + swell * wave));
  }
  canvas.lineTo(screen.width + 2, screen.height);
  canvas.fill();
}
