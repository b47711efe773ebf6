import { sleep } from '../base/waiting.ts';
import type { Hit } from '../model/sighting.ts';
import { actionInWords } from '../model/task/action-words.ts';
import { tapsRecognized } from '../model/task/action.ts';
import type { Popup } from '../model/task/task.ts';
import { changeRatio, type Frame } from '../vision/frame.ts';
import type { Crew } from './crew.ts';
import type { Look } from './look.ts';
import { settleTarget, type Sighted } from './settle.ts';

const MOST_DISMISSALS = 4;
const PAUSE_MS = 300;
const CHANGED_RATIO = 0.01;
const SLOW_CLOSE_MS = 3000;

interface Dismissal {
  frame: Frame;
  /** Until then the popup may just be slow to close. */
  closingUntil: number;
}

/** Dismisses known popups, for the length of one wait. */
export class Popups {
  dismissals = 0;
  readonly #dismissed = new Map<Popup, Dismissal>();

  constructor(private readonly crew: Crew) {}

  /** Returns whether one was dismissed. */
  async dismissOne(look: Look, lookedAt: number, isDeadline: boolean): Promise<boolean> {
    if (this.dismissals >= MOST_DISMISSALS) return false;
    for (const popup of this.crew.task.popups) {
      const hit = await recognizePopup(popup, look);
      const earlier = this.#dismissed.get(popup);
      if (!hit && earlier) earlier.closingUntil = -Infinity;
      if (!hit || this.crew.eyes.isEcho(hit, look, lookedAt)) continue;
      if (earlier && isSameOne(earlier, hit, await look.frame(), isDeadline ? Infinity : lookedAt))
        continue;

      const sighted = await this.#settle(popup, { hit, look });
      if (!sighted) continue;
      await this.#dismiss(popup, sighted);
      return true;
    }
    return false;
  }

  /** Meanwhile another dialog may have come, with the same button. */
  async #settle(popup: Popup, first: Sighted): Promise<Sighted | null> {
    if (!tapsRecognized(popup.action)) return first;
    const settled = await settleTarget(this.crew, this.crew.eyes, popup.recognition, first);
    if (!settled || !popup.confirm) return settled;
    return (await settled.look.recognize(popup.confirm)).hit ? settled : null;
  }

  async #dismiss(popup: Popup, { hit, look }: Sighted): Promise<void> {
    const { hands, journal, clock, signal } = this.crew;
    const frame = await look.frame();
    this.crew.sweeper.visit(look);
    this.dismissals++;
    this.#dismissed.set(popup, { frame, closingUntil: clock.now() + SLOW_CLOSE_MS });

    let ok = false;
    for await (const shot of hands.perform(popup.action, hit)) ok = shot.result.ok;
    const does = actionInWords(popup.action, hit);
    journal.emit({ event: 'popup_dismissed', name: popup.name, ok, hit, does }, frame);
    await sleep(clock, PAUSE_MS, signal);
  }
}

async function recognizePopup({ recognition, confirm }: Popup, look: Look): Promise<Hit | null> {
  const { hit } = await look.recognize(recognition);
  return hit && (!confirm || (await look.recognize(confirm)).hit) ? hit : null;
}

/** A game that moves behind a popup changes the screen too, so at first only the hit's box tells. */
function isSameOne(earlier: Dismissal, hit: Hit, frame: Frame, now: number): boolean {
  const area = now < earlier.closingUntil ? hit.bbox : undefined;
  return changeRatio(earlier.frame, frame, area) < CHANGED_RATIO;
}
