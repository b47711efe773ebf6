import type { Locator, Page } from 'playwright-core';
import { onTestFinished, vi } from 'vitest';
import { unstoppable } from '../core/base/waiting.ts';
import {
  type Box,
  boxOf,
  centerOf,
  grow,
  type Point,
  scaleBox,
  scalePoint,
} from '../core/model/geometry.ts';
import { normalizeText } from '../core/model/text-match.ts';
import { changeRatio, type Frame, stillFrame } from '../core/vision/frame.ts';
import { decodeImage } from '../core/vision/image-file.ts';
import { legibleLines } from '../core/vision/ocr/page.ts';
import { VisionWorkers } from '../core/vision/workers.ts';

const PATIENCE = { timeout: 40_000, interval: 150 };
/** Pictures are read at this width, which is quick and still legible. */
const READING_WIDTH = 400;

/** A tester at the mirror, who reads its picture and uses the mouse. Places are in page pixels. */
export class Tester {
  readonly screen: Locator;
  readonly #workers = new VisionWorkers();

  constructor(private readonly page: Page) {
    this.screen = page.getByRole('application', { name: 'Phone screen' });
    onTestFinished(() => this.#workers.close());
  }

  /** Waits until the mirror shows these words, and they have stopped fading or moving. */
  async see(words: string): Promise<Box> {
    const bounds = await this.#bounds();
    const found = await vi.waitUntil(async () => {
      const frame = await this.#look();
      const cutout = { picture: frame.picture, window: boxOf(frame.size) };
      const lines = legibleLines(
        await this.#workers.models.run('read', { cutout, wanted: words }, unstoppable()),
      );
      const line = lines.find(({ text }) => normalizeText(text) === normalizeText(words));
      return line && changeRatio(frame, await this.#look(), line.bbox) < 0.01 && line.bbox;
    }, PATIENCE);
    const factor = bounds.width / READING_WIDTH;
    const [x1, y1, x2, y2] = scaleBox(found, { x: factor, y: factor });
    return [bounds.x + x1, bounds.y + y1, bounds.x + x2, bounds.y + y2];
  }

  /** A place given as shares of the picture's width and height. */
  async at(x: number, y: number): Promise<Point> {
    const bounds = await this.#bounds();
    const [dx, dy] = scalePoint([x, y], { x: bounds.width, y: bounds.height });
    return [bounds.x + dx, bounds.y + dy];
  }

  async click(words: string, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.page.mouse.click(...centerOf(await this.see(words)), { button });
  }

  async drag([x1, y1, x2, y2]: Box): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(x1, y1);
    await mouse.down();
    await mouse.move(x2, y2, { steps: 3 });
    await mouse.up();
  }

  async dragAround(words: string): Promise<void> {
    await this.drag(grow(await this.see(words), 4));
  }

  async #bounds(): Promise<{ x: number; y: number; width: number; height: number }> {
    await this.screen.waitFor({ timeout: PATIENCE.timeout });
    return vi.waitUntil(() => this.screen.boundingBox(), PATIENCE);
  }

  async #look(): Promise<Frame> {
    const url = await this.page.evaluate<string>(`(() => {
      const shown = document.querySelector('[role=application] canvas');
      const copy = document.createElement('canvas');
      copy.width = ${READING_WIDTH};
      copy.height = (${READING_WIDTH} * shown.height) / shown.width;
      const context = copy.getContext('2d');
      context.imageSmoothingQuality = 'high';
      context.drawImage(shown, 0, 0, copy.width, copy.height);
      return copy.toDataURL('image/jpeg', 0.95);
    })()`);
    return stillFrame(await decodeImage(Buffer.from(url.split(',')[1] ?? '', 'base64'), 'mirror'));
  }
}
