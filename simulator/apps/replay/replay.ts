import { ImageData } from '@napi-rs/canvas';
import {
  distance,
  SWIPE_DISTANCE,
  type Picture,
  type Recording,
  type Surface,
} from '../../phone/surface.ts';
import type { App, Canvas2D, Size, Touch, View } from '../app.ts';
import { loadSession, type Session, type Stage } from './session.ts';

/** Makes an app of a recorded session. */
export async function loadReplayApp(file: string): Promise<{ app: App; size: Size }> {
  const session = await loadSession(file);
  const app: App = {
    packageName: 'dev.playproof.replay',
    activity: '.MainActivity',
    versionName: '1.0',
    versionCode: 1,
    label: { en: 'Replay', zh: '回放' },
    drawIcon,
    start: () => new Player(session),
  };
  return { app, size: session.size };
}

/** Shows a stage's frames and holds the last, until a tap in its box starts the next stage. */
class Player implements Surface, Recording {
  readonly recording: Recording = this;
  readonly pictures: readonly Picture[];
  readonly #session: Session;
  #stageIndex = 0;
  #frameIndex = 0;
  #stageStartedAt: number | undefined;
  #shown: Picture | undefined;
  #press: Touch | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.pictures = session.stages.flatMap((stage) => stage.pictures);
  }

  update(now: number): boolean {
    const elapsed = now - (this.#stageStartedAt ?? now);
    const lastIndex = this.#stage.pictures.length - 1;
    this.#frameIndex = Math.min(Math.floor(elapsed / this.#session.frameMs), lastIndex);
    return this.#picture !== this.#shown;
  }

  show(now: number): Picture {
    this.#stageStartedAt ??= now;
    this.#shown = this.#picture;
    return this.#shown;
  }

  nextChangeAt(): number {
    const next = this.#frameIndex + 1;
    if (this.#stageStartedAt === undefined || next === this.#stage.pictures.length) return Infinity;
    return this.#stageStartedAt + next * this.#session.frameMs;
  }

  expects(x: number, y: number): boolean {
    if (!this.#stage.tap) return false;
    const [left, top, right, bottom] = this.#stage.tap;
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  draw(canvas: Canvas2D): void {
    const { pixels, width, height } = this.show(performance.now());
    canvas.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  }

  touch(touch: Touch, now: number): void {
    if (touch.phase === 'down') this.#press = touch;
    const press = this.#press;
    if (press?.id !== touch.id) return;
    if (distance(press, touch) >= SWIPE_DISTANCE) this.#press = undefined;
    else if (touch.phase === 'up' && this.expects(press.x, press.y)) this.#advance(now);
  }

  key(): void {}

  type(): boolean {
    return false;
  }

  views(): View[] {
    const { width, height } = this.#session.size;
    const bounds: View['bounds'] = [0, 0, width, height];
    return [{ className: 'android.view.View', description: 'Game view', focused: true, bounds }];
  }

  #advance(now: number): void {
    if (this.#stageIndex === this.#session.stages.length - 1) return;
    this.#stageIndex++;
    this.#frameIndex = 0;
    this.#stageStartedAt = now;
  }

  get #stage(): Stage {
    return itemAt(this.#session.stages, this.#stageIndex);
  }

  get #picture(): Picture {
    return itemAt(this.#stage.pictures, this.#frameIndex);
  }
}

function itemAt<Item>(items: Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}`);
  return item;
}

function drawIcon(canvas: Canvas2D, size: number): void {
  canvas.fillStyle = '#e8590c';
  canvas.fillRect(0, 0, size, size);
  canvas.fillStyle = '#ffffff';
  canvas.beginPath();
  canvas.moveTo(size * 0.38, size * 0.28);
  canvas.lineTo(size * 0.74, size * 0.5);
  canvas.lineTo(size * 0.38, size * 0.72);
  canvas.fill();
}
