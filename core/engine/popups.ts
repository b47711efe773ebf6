import { sleep } from '../base/waiting.ts';
import { tapsRecognized } from '../model/task/action.ts';
import type { Popup } from '../model/task/task.ts';
import { changeRatio, type Frame } from '../vision/frame.ts';
import type { Crew } from './crew.ts';
import type { Look } from './look.ts';
import { settleTarget, type Sighted } from './settle.ts';

const MOST_DISMISSALS = 4;
const PAUSE_MS = 300;
const CHANGED_RATIO = 0.01;

/** Dismisses known popups, for the length of one wait. */
export class Popups {
  dismissals = 0;
  readonly #dismissedOn = new Map<Popup, Frame>();

  constructor(private readonly crew: Crew) {}

  /** Returns whether one was dismissed. */
  async dismissOne(look: Look, lookedAt: number): Promise<boolean> {
    if (this.dismissals >= MOST_DISMISSALS) return false;
    for (const popup of this.crew.task.popups) {
      const sighted = await this.#find(popup, look, lookedAt);
      if (!sighted) continue;
      await this.#dismiss(popup, sighted);
      return true;
    }
    return false;
  }

  async #find(popup: Popup, look: Look, lookedAt: number): Promise<Sighted | null> {
    const { eyes } = this.crew;
    const { hit } = await look.recognize(popup.recognition);
    if (!hit || eyes.isEcho(hit, look, lookedAt)) return null;
    if (popup.confirm && !(await look.recognize(popup.confirm)).hit) return null;

    // On an unchanged screen the dismissal did not work, and would not work a second time.
    const earlier = this.#dismissedOn.get(popup);
    if (earlier && changeRatio(earlier, await look.frame()) < CHANGED_RATIO) return null;

    if (!tapsRecognized(popup.action)) return { hit, look };
    return settleTarget(this.crew, eyes, popup.recognition, { hit, look });
  }

  async #dismiss(popup: Popup, { hit, look }: Sighted): Promise<void> {
    const { hands, journal, clock, signal } = this.crew;
    const frame = await look.frame();
    this.dismissals++;
    this.#dismissedOn.set(popup, frame);

    let ok = false;
    for await (const shot of hands.perform(popup.action, hit)) ok = shot.result.ok;
    journal.emit({ event: 'popup_dismissed', name: popup.name, ok, hit }, frame);
    await sleep(clock, PAUSE_MS, signal);
  }
}
