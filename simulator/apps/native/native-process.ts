import { KEY } from '../../phone/keycodes.ts';
import type { Surface } from '../../phone/surface.ts';
import type { AppHost, AppProcess, Canvas2D, Size, Touch, View } from '../app.ts';
import { systemScreen, type Widget } from '../system/system-screen.ts';

export interface TextBox {
  value: string;
}

/** An app made of Android's own views. Its picture changes only on input. */
export abstract class NativeProcess implements AppProcess {
  /** The field that takes keys. */
  protected focus: TextBox | undefined;
  /** How far the screen's list has been scrolled, in dp. */
  protected scrolled = 0;
  readonly #screen: Surface;
  #isStale = false;
  #isWedged = false;

  constructor(
    protected readonly host: AppHost,
    private readonly tag: string,
  ) {
    this.#screen = systemScreen(host, {
      layout: (screen) => this.layout(screen),
      onSwipe: (down) => (this.scrolled -= down),
    });
  }

  /** `screen` is in dp. */
  protected abstract layout(screen: Size): Widget[];
  protected abstract back(): void;
  protected abstract enter(): void;

  update(): boolean {
    const wasStale = this.#isStale;
    this.#isStale = false;
    return wasStale;
  }

  draw(canvas: Canvas2D): void {
    this.#screen.draw(canvas);
  }

  touch(touch: Touch, now: number): void {
    if (this.#isWedged) return;
    this.#screen.touch(touch, now);
    this.#isStale ||= touch.phase === 'up';
  }

  key(keycode: number): void {
    if (this.#isWedged) return;
    if (keycode === KEY.BACK) this.back();
    if (keycode === KEY.ENTER) this.enter();
    if (keycode === KEY.DEL && this.focus) this.focus.value = this.focus.value.replace(/.$/su, '');
    this.#isStale = true;
  }

  type(text: string): boolean {
    if (this.#isWedged || !this.focus) return false;
    this.focus.value += text;
    this.#isStale = true;
    return true;
  }

  views(): View[] {
    return this.#screen.views();
  }

  protected log(message: string): void {
    this.host.log('I', this.tag, message);
  }

  /** Where the bug `wedged-input` strikes. */
  protected mayWedge(): void {
    this.#isWedged ||= this.host.takeBug('wedged-input');
  }
}
