import { KEY } from '../../phone/keycodes.ts';
import type { AppHost, AppProcess, Canvas2D, Intent, Touch, View } from '../app.ts';
import { SaveFile } from './save-file.ts';
import type { Dialog, Game, Progress, Screen, ScreenName } from './screen.ts';
import { SCREENS } from './screens/screens.ts';
import { Fade } from './stage/fade.ts';
import type { Layer } from './stage/layer.ts';
import { type Box, Layout } from './stage/layout.ts';
import { fingerprint, paintLayers } from './stage/paint.ts';
import { Press } from './stage/press.ts';
import { type StringKey, wording } from './strings.ts';

const LOG_TAG = 'LanternIsle';
const STARTING_GOLD = 1200;
const LEAK_MB_PER_SECOND = 7;
const LINKED_SCREENS = ['lobby', 'shop', 'mail', 'map', 'settings'] as const;

/** A label, button or battle unit, and where it is on the display. */
export interface Sighting {
  box: Box;
  text?: string;
  button?: string;
  unit?: string;
}

/** One run of the game: a screen, perhaps a dialog over it, and the input that reaches them. */
export class GameProcess implements AppProcess, Game {
  readonly host: AppHost;
  readonly version: string;
  readonly progress: Progress;
  landing: ScreenName = 'lobby';
  now: number;

  readonly #press = new Press();
  readonly #save?: SaveFile;
  #isLoading = true;
  #screen: Screen;
  #dialog?: Dialog;
  #fade?: Fade;
  #timers: { due: number; action: () => void }[] = [];
  #drawn?: string;
  #isWedged = false;

  constructor(host: AppHost, version: string, now: number) {
    this.host = host;
    this.version = version;
    this.now = now;
    const fresh: Progress = {
      language: host.language,
      name: '',
      gold: STARTING_GOLD,
      giftOffered: false,
      mailClaimed: false,
      music: true,
      sound: true,
    };
    this.#save = host.files && new SaveFile(host.files);
    this.progress = this.#save?.load(fresh) ?? fresh;
    this.#save?.store(this.progress);
    if (host.hasBug('memory-leak')) host.leak(LEAK_MB_PER_SECOND);
    this.#screen = this.#enter('splash');
  }

  get layout(): Layout {
    return new Layout(this.host.size());
  }

  update(now: number): boolean {
    this.#advance(now);
    return this.#fingerprint(this.#layers()) !== this.#drawn;
  }

  draw(canvas: Canvas2D): void {
    const layers = this.#layers();
    paintLayers(canvas, layers, this.layout);
    this.#fade?.paint(canvas, this.layout, this.now);
    this.#drawn = this.#fingerprint(layers);
  }

  touch(touch: Touch, now: number): void {
    this.#advance(now);
    if (this.#isWedged) return;
    // A gesture that began before a dialog opened still has to learn that it is over.
    const reachesScreen = !this.#dialog || touch.phase === 'up';
    if (reachesScreen && this.#screen.gesture?.(touch)) {
      this.#press.cancel();
      return;
    }
    this.#press.follow(touch, this.#front.layer().elements, this.layout)?.onTap();
    this.#save?.store(this.progress);
  }

  key(keycode: number, now: number): void {
    this.#advance(now);
    if (this.#isWedged) return;
    if (keycode === KEY.BACK) this.#front.back?.();
    else if (!this.#dialog) this.#screen.key?.(keycode);
  }

  type(text: string): boolean {
    return !this.#isWedged && (this.#screen.type?.(text) ?? false);
  }

  /** A link such as `lanternisle://shop` opens that screen, for a player who has a name. */
  receive({ action, data, extras }: Intent): void {
    this.log(`intent: ${JSON.stringify({ action, data, extras: Object.fromEntries(extras) })}`);
    const screen = LINKED_SCREENS.find((name) => data === `lanternisle://${name}`);
    if (!screen || this.progress.name === '') return;
    if (this.#isLoading) this.landing = screen;
    else this.go(screen);
  }

  views(): View[] {
    const { width, height } = this.host.size();
    const bounds: View['bounds'] = [0, 0, width, height];
    return [{ className: 'android.view.View', description: 'Game view', bounds }];
  }

  /** The truth about the front layer, for tests and training data. No adb client can see it. */
  sightings(): Sighting[] {
    return this.#front.layer().elements.flatMap((element) => {
      const { sprite, button, unit } = element;
      const box = this.layout.visibleBox(element);
      if (!box || !(sprite.text || button || unit)) return [];
      return [{ box, text: sprite.text, button: button?.id, unit }];
    });
  }

  text(key: StringKey): string {
    return wording(key, this.progress.language, (bug) => this.host.hasBug(bug));
  }

  log(message: string): void {
    this.host.log('I', LOG_TAG, message);
  }

  go(name: ScreenName): void {
    const fade = new Fade(this.#layers(), this.now);
    this.closeDialog();
    this.#isLoading = false;
    this.#screen = this.#enter(name);
    this.#fade = this.#screen.abrupt ? undefined : fade;
  }

  open(dialog: Dialog): void {
    this.#press.cancel();
    this.#dialog = dialog;
  }

  closeDialog(): void {
    this.#press.cancel();
    this.#dialog = undefined;
  }

  wedge(): void {
    this.#isWedged = true;
  }

  after(delayMs: number, action: () => void): void {
    this.#timers.push({ due: this.now + delayMs, action });
  }

  get #front(): Dialog {
    return this.#dialog ?? this.#screen;
  }

  #enter(name: ScreenName): Screen {
    this.log(`screen: ${name}`);
    return SCREENS[name](this);
  }

  #advance(now: number): void {
    this.now = Math.max(this.now, now);
    const due = this.#timers.filter((timer) => timer.due <= this.now);
    this.#timers = this.#timers.filter((timer) => timer.due > this.now);
    for (const timer of due) timer.action();
    this.#screen.tick?.();
    this.#save?.store(this.progress);
    if (this.#fade?.opacity(this.now) === 0) this.#fade = undefined;
  }

  #layers(): Layer[] {
    const front = this.#press.show(this.#front.layer());
    return this.#dialog ? [this.#screen.layer(), front] : [front];
  }

  #fingerprint(layers: Layer[]): string {
    return `${this.#fade?.opacity(this.now)} ${fingerprint(layers, this.layout)}`;
  }
}
