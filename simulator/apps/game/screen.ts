import type { AppHost, Language, Touch } from '../app.ts';
import type { Layer } from './stage/layer.ts';
import type { Layout } from './stage/layout.ts';
import type { StringKey } from './strings.ts';

export type ScreenName =
  | 'splash'
  | 'agreement'
  | 'name'
  | 'lobby'
  | 'shop'
  | 'mail'
  | 'battle'
  | 'map'
  | 'settings'
  | 'console';

/** What the game remembers until its process ends, or with a save file for good. */
export interface Progress {
  language: Language;
  name: string;
  gold: number;
  giftOffered: boolean;
  mailClaimed: boolean;
  music: boolean;
  sound: boolean;
}

/** What a screen may ask of the running game. */
export interface Game {
  readonly host: AppHost;
  readonly version: string;
  readonly progress: Progress;
  /** Where a returning player goes after the splash. */
  readonly landing: ScreenName;
  readonly now: number;
  readonly layout: Layout;
  text(key: StringKey): string;
  log(message: string): void;
  go(screen: ScreenName): void;
  open(dialog: Dialog): void;
  closeDialog(): void;
  /** From now on it draws, and takes no input. */
  wedge(): void;
  /** Runs `action` later, whichever screen is showing by then. */
  after(delayMs: number, action: () => void): void;
}

export interface Dialog {
  /** How it looks now. Called for every frame and touch, so it changes nothing. */
  layer(): Layer;
  /** What BACK does. Without it, BACK is ignored. */
  back?(): void;
}

export interface Screen extends Dialog {
  /** Appears at once, without the fade. */
  abrupt?: boolean;
  /** Called whenever the clock has moved. */
  tick?(): void;
  /** Returns true when the touch is part of a gesture, and so presses no button. */
  gesture?(touch: Touch): boolean;
  key?(keycode: number): void;
  type?(text: string): boolean;
}
