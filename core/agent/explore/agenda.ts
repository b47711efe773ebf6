import { createHash } from 'node:crypto';
import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import { centerOf } from '../../model/geometry.ts';
import type { Observation } from '../screen/operator.ts';
import { type Appearance, appearanceOf, looksDifferent } from './appearance.ts';
import { rankOf } from './candidates.ts';
import { BACK, isField, isOwnWriting, type Move, moveOn, SCROLL } from './moves.ts';
import { hasShown, type Stride } from './rover.ts';

/** The whole app gets a first pass before any screen gets its second, over what is less likely to do anything new. */
export type Pass = 'first' | 'second';

const MOST_TRIES = { ofControl: 3, onScreen: 60, scrolls: 8 };
/** Once this many of a column have done the same, the rest can wait. */
const ENOUGH_ALIKE = 2;
const COLUMN_PIXELS = 24;
const LANGUAGE =
  /^(?:english|language|(?:[简簡繁][体體])?中文|[语語]言|日本語|한국어|deutsch|español|français)$/i;

interface Try {
  control: Control;
  count: number;
  /** The number of the place that it led to, or what else came of it. */
  outcome: number | string;
  /** Kept where it did nothing, since it may work once it looks different. */
  appearance?: Appearance;
}

/** What is left to try on one screen. */
export class Agenda {
  readonly #tries = new Map<string, Try>();
  /** Seen, but not tried. */
  readonly #waiting = new Map<string, Control>();
  #scrollsLeft: number | undefined;
  #hasGoneBack = false;

  constructor(private readonly seed: number) {}

  get hasGoneBack(): boolean {
    return this.#hasGoneBack;
  }

  /** @param safe The controls on show that may be used, by their keys. */
  notice(safe: Map<string, Control>, screen: DescribedScreen): void {
    this.#scrollsLeft ??= mayScroll(screen) ? MOST_TRIES.scrolls : 0;
    if (this.#tries.size >= MOST_TRIES.onScreen) return this.#waiting.clear();
    for (const [key, control] of safe) {
      const isFilled = isField(control) && Boolean(control.value);
      if (!this.#tries.has(key) && !isFilled && !isOwnWriting(control))
        this.#waiting.set(key, control);
    }
  }

  hasWork(pass: Pass): boolean {
    if (this.#scrollsLeft || (pass === 'second' && !this.#hasGoneBack)) return true;
    return this.#due(pass).length > 0;
  }

  /** Where there is none, what has been waiting is out of sight, and is given up until it shows. */
  next(pass: Pass, safe: Map<string, Control>, { frame }: Observation): Move | undefined {
    for (const [key, control] of safe) {
      const { appearance, count = 0 } = this.#tries.get(key) ?? {};
      const mayRetry = appearance && count < MOST_TRIES.ofControl;
      if (mayRetry && looksDifferent(appearance, appearanceOf(control, frame))) {
        return moveOn(key, control);
      }
    }
    const due = this.#due(pass);
    const [best] = due
      .filter(([key]) => safe.has(key))
      .map(([key, control]) => ({ key, control, lot: this.#lotOf(key) }))
      .sort((a, b) => rankOf(a.control) - rankOf(b.control) || a.lot - b.lot);
    if (best) return moveOn(best.key, best.control);
    if (this.#scrollsLeft) return SCROLL;
    for (const [key] of due) this.#waiting.delete(key);
    return pass === 'second' && !this.#hasGoneBack ? BACK : undefined;
  }

  /** Without a stride, the move could not be made. */
  record(move: Move, control: Control | undefined, stride: Stride | undefined): void {
    if (move.action === 'back') this.#hasGoneBack = true;
    if (move.action === 'scroll') {
      const hasMoved = stride?.performed.effect.kind === 'scrolled';
      this.#scrollsLeft = hasMoved ? Math.max(0, (this.#scrollsLeft ?? 0) - 1) : 0;
    }
    if (!('key' in move) || !control) return;

    const hasStayed = stride?.to === stride?.from;
    const isFruitless = stride && hasStayed && !hasShown(stride.performed);
    this.#waiting.delete(move.key);
    this.#tries.set(move.key, {
      control,
      count: (this.#tries.get(move.key)?.count ?? 0) + 1,
      outcome: (hasStayed ? stride?.performed.effect.kind : stride?.to?.number) ?? 'none',
      ...(isFruitless && { appearance: appearanceOf(control, stride.performed.before.frame) }),
    });
  }

  /** For moves that the app cannot have seen. */
  reopen(moves: Move[]): void {
    for (const { key } of moves.filter((move) => 'key' in move)) {
      const tried = this.#tries.get(key);
      if (tried?.count === 1) this.#waiting.set(key, tried.control);
    }
  }

  #due(pass: Pass): [string, Control][] {
    const waiting = [...this.#waiting];
    if (pass === 'second') return waiting;
    return waiting.filter(([, each]) => !canWait(each) && !this.#isMoreOfTheSame(each));
  }

  #isMoreOfTheSame(control: Control): boolean {
    const column = [...this.#tries.values()].filter((each) => areAlike(each.control, control));
    const outcomes = new Set(column.map(({ outcome }) => outcome));
    return column.length - outcomes.size >= ENOUGH_ALIKE - 1 && !isField(control);
  }

  /** It depends on nothing that came before, so one misreading does not reshuffle the rest. */
  #lotOf(key: string): number {
    return createHash('sha256').update(`${this.seed} ${key}`).digest().readUInt32BE();
  }
}

/** A game does not say what scrolls, so any of its screens may. */
function mayScroll({ source, dialog, controls }: DescribedScreen): boolean {
  return (
    controls.some(({ actions }) => actions.includes('scroll')) || (source === 'pixels' && !dialog)
  );
}

/** Plain words seldom do anything, and another language makes every screen a new one. */
function canWait(control: Control): boolean {
  return (control.role === 'text' && !isField(control)) || LANGUAGE.test(control.label);
}

function areAlike(a: Control, b: Control): boolean {
  const isNumber = ({ label }: Control): boolean => !/\p{L}{2}/u.test(label);
  const isInColumn =
    Math.abs(a.bbox[0] - b.bbox[0]) <= COLUMN_PIXELS ||
    Math.abs(centerOf(a.bbox)[0] - centerOf(b.bbox)[0]) <= COLUMN_PIXELS;
  const isSameKind = a.role === b.role && a.region === b.region && a.id === b.id;
  return isInColumn && isSameKind && a.region !== 'dialog' && isNumber(a) === isNumber(b);
}
