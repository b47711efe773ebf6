import { createCanvas } from '@napi-rs/canvas';
import { clamp, scaleBox, sizeOf } from '../model/geometry.ts';
import { canvasOf, captionFont } from '../vision/drawing.ts';
import type { RgbaPicture } from '../vision/picture.ts';
import type { AnnotatedFrame } from './summary.ts';

const SCALE = 0.45;
const CAPTION_HEIGHT = 16;
const COLORS = ['#ffe14d', '#5cf2ff', '#ff9ad5', '#a6ff6b', '#ffb066', '#c9b8ff'];

/** A small JPEG of a frame, with each box's number, class and score. */
export function drawPreview(picture: RgbaPicture, boxes: AnnotatedFrame['boxes']): Promise<Buffer> {
  const { width, height } = picture;
  const preview = createCanvas(Math.ceil(width * SCALE), Math.ceil(height * SCALE));
  const canvas = preview.getContext('2d');
  canvas.imageSmoothingQuality = 'high';
  canvas.drawImage(canvasOf(picture).canvas, 0, 0, preview.width, preview.height);
  canvas.font = captionFont(12);
  canvas.textBaseline = 'middle';
  canvas.lineWidth = 2;

  for (const [index, { label, score, bbox }] of boxes.entries()) {
    const box = scaleBox(bbox, { x: SCALE, y: SCALE });
    const caption = `#${index} ${label} ${score.toFixed(2)}`;
    const captionWidth = canvas.measureText(caption).width + 6;
    const left = clamp(box[0] - 1, 0, preview.width - captionWidth);
    const top = Math.max(0, box[1] - CAPTION_HEIGHT);
    canvas.fillStyle = canvas.strokeStyle = COLORS[index % COLORS.length] ?? 'white';
    canvas.strokeRect(box[0], box[1], sizeOf(box).width, sizeOf(box).height);
    canvas.fillRect(left, top, captionWidth, CAPTION_HEIGHT);
    canvas.fillStyle = 'black';
    canvas.fillText(caption, left + 3, top + CAPTION_HEIGHT / 2);
  }
  return preview.encode('jpeg', 85);
}
