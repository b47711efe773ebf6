import { Listeners } from '../base/listeners.ts';
import type { Gesture } from '../model/gesture.ts';
import type { Frame } from '../vision/frame.ts';
import type { Dump } from './scene.ts';

export interface Launch {
  kind: 'launch';
  package: string;
  /** Whether the app started afresh, so that what came before no longer matters. */
  isCold: boolean;
}

/** One thing that an agent did to a device, with what it saw. */
export interface Deed {
  /** The tool that did it. */
  tool: string;
  what: Gesture | Launch;
  /** What it typed is a password, or the like. */
  isSecret?: boolean;
  /** It may close the app on purpose. */
  mayQuit?: boolean;
  before: Frame;
  /** The same screen a moment sooner, which shows what moves. */
  earlier?: Frame;
  /** The controls of that screen, where they are known. */
  dump?: Dump;
  /** By the system's clock. */
  at: number;
}

/** Each holds a frame or two of several megabytes. */
export const MOST_DEEDS = 60;

/** What was last done to a device. Whatever sends input for an agent adds to it. */
export class Deeds {
  readonly added = new Listeners<Deed>();
  /** How many there have been. What was read off the screen at a lower count is stale. */
  count = 0;
  #recent: Deed[] = [];

  get recent(): readonly Deed[] {
    return this.#recent;
  }

  add(deed: Deed): void {
    this.count++;
    this.#recent = [...this.#recent.slice(1 - MOST_DEEDS), deed];
    this.added.emit(deed);
  }

  /** The device has been changed in a way that no deed tells, as by a run. */
  forget(): void {
    this.count++;
    this.#recent = [];
  }
}
