import { PlayproofError } from '../../base/errors.ts';
import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import type { Point } from '../../model/geometry.ts';
import {
  type KnownControl,
  type KnownScreen,
  MEMORY_LIMITS,
  type MemoryFile,
  type RecalledScreen,
  type Recollection,
  type Refusal,
} from '../../model/memory.ts';
import { normalizeText } from '../../model/text-match.ts';
import { fractionsOf, pictureOf, pictureWords, placeNotes } from './demonstrated.ts';
import { likestScreen, pairKeys } from './likeness.ts';
import type { Spot } from './spot.ts';

type Named = Pick<Control, 'semantic_key' | 'label'>;

/** What came of using a control. */
export interface Lesson {
  screen: DescribedScreen;
  control: Control;
  effect: string;
  /** The screen that showed afterwards, if it is the same app's. */
  after?: DescribedScreen;
}

/** One app's memory, as data. To make room it drops what was only observed, and never a note. */
export class AppMemory {
  constructor(
    readonly file: MemoryFile,
    private readonly today: string,
  ) {}

  find(screen: DescribedScreen): KnownScreen | undefined {
    const { screens } = this.file;
    const face = { ...screen, landmarks: screen.landmarks.slice(0, MEMORY_LIMITS.landmarks) };
    return (
      screens.find(({ id }) => id === screen.screen_id) ??
      likestScreen(face, screens, (known) => known)
    );
  }

  /** What is known of the controls on show, by their keys. */
  controlsOf(screen: DescribedScreen, known = this.find(screen)): Map<string, KnownControl> {
    const byKey = new Map(known?.controls.map((control) => [control.key, control]));
    const seen = screen.controls.map(({ semantic_key }) => semantic_key);
    const pairs = pairKeys(seen, [...byKey.keys()], screen.source === 'pixels');
    const found = new Map<string, KnownControl>();
    for (const [key, knownKey] of pairs) {
      const control = byKey.get(knownKey);
      if (control) found.set(key, control);
    }
    return found;
  }

  recall(screen: DescribedScreen, goal = ''): RecalledScreen {
    const known = this.find(screen);
    const byKey = this.controlsOf(screen, known);
    const paired = new Set(byKey.values());
    const picture = known?.words ? known : pictureOf(screen, this.file.screens);
    const shown = placeNotes(screen, picture?.controls.filter((each) => !paired.has(each)) ?? []);

    const controls = screen.controls.map((control) => {
      const entry = byKey.get(control.semantic_key);
      const note = joinNotes([shown.byControl.get(control), entry?.note]);
      const memory = { ...(note && { note }), ...(entry && this.#recollect(entry, goal)) };
      return Object.keys(memory).length > 0 ? { ...control, memory } : control;
    });
    const note = joinNotes([known?.note, picture?.note, ...shown.loose]);
    return { ...screen, controls, ...(note && { memory: { note } }) };
  }

  /** `entryFor`, for what a person tapped on a screen of which there is only a picture. */
  entryForTap({ screen, control }: Spot, point: Point): KnownScreen | KnownControl {
    const at = fractionsOf(point, screen);
    const unnamed = { semantic_key: `at_${at.join('_')}`, label: '' };
    Object.assign(this.entryFor(screen), { words: pictureWords(screen) });
    return Object.assign(this.entryFor(screen, control ?? unnamed), { at });
  }

  observe({ screen, control, effect, after }: Lesson): void {
    const entry = this.#control(screen, control);
    if (!entry) return;
    entry.effects = [...(entry.effects ?? []).filter((each) => each !== effect), effect];
    const here = this.find(screen);
    const there = after && this.#screen(after, here);
    if (there && there !== here) entry.leads_to = there.id;
  }

  /** `observe`, for a control that has just been judged safe, whatever was thought of it before. */
  observeSafe(lesson: Lesson): void {
    this.observe(lesson);
    delete this.controlsOf(lesson.screen).get(lesson.control.semantic_key)?.refused;
  }

  refuse(screen: DescribedScreen, control: Control, refusal: Refusal): void {
    const entry = this.#control(screen, control);
    if (entry) entry.refused = refusal;
  }

  /** The entry that a note on this screen, or on one of its controls, is written in. */
  entryFor(screen: DescribedScreen, control?: Named): KnownScreen | KnownControl {
    const entry = control ? this.#control(screen, control) : this.#screen(screen);
    if (entry) return entry;
    const message =
      `The memory of ${this.file.package} is full of notes (${MEMORY_LIMITS.screens} screens, ` +
      `${MEMORY_LIMITS.controls} controls on each). Forget some with memory_forget.`;
    throw new PlayproofError('write-failed', message);
  }

  skip(screen: DescribedScreen, control: Control, goal: string): void {
    const entry = this.#control(screen, control);
    if (!entry) return;
    entry.skip_for = [...otherGoals(entry, goal), goal].slice(-MEMORY_LIMITS.goals);
  }

  unskip(screen: DescribedScreen, control: Control, goal: string): void {
    const entry = this.controlsOf(screen).get(control.semantic_key);
    if (!entry) return;
    const goals = otherGoals(entry, goal);
    entry.skip_for = goals.length > 0 ? goals : undefined;
  }

  forget(screen: KnownScreen): void {
    this.file.screens = this.file.screens.filter((each) => each !== screen);
    for (const control of this.file.screens.flatMap(({ controls }) => controls)) {
      if (control.leads_to === screen.id) delete control.leads_to;
    }
  }

  #recollect(entry: KnownControl, goal: string): Recollection {
    const { effects, leads_to, refused, skip_for = [] } = entry;
    const there = this.file.screens.find(({ id }) => id === leads_to);
    return {
      ...(effects && { effects }),
      ...(there && { leads_to: there.title ?? there.id }),
      ...(refused && { refused: refused.reason }),
      ...(otherGoals(entry, goal).length < skip_for.length && { skip: true }),
    };
  }

  /** Undefined where there is no room. `spared` is not dropped to make some. */
  #screen(screen: DescribedScreen, spared?: KnownScreen): KnownScreen | undefined {
    const known = this.find(screen);
    if (known) return known;
    if (this.file.screens.length >= MEMORY_LIMITS.screens) {
      const [oldest] = this.file.screens
        .filter((each) => each !== spared && !each.note && !each.controls.some(({ note }) => note))
        .sort((a, b) => a.updated.localeCompare(b.updated));
      if (!oldest) return undefined;
      this.forget(oldest);
    }
    const added = {
      id: screen.screen_id,
      title: screen.title?.slice(0, MEMORY_LIMITS.labelLength),
      dialog: screen.dialog,
      updated: this.today,
      landmarks: screen.landmarks.slice(0, MEMORY_LIMITS.landmarks),
      controls: [],
    };
    this.file.screens.push(added);
    return added;
  }

  #control(screen: DescribedScreen, control: Named): KnownControl | undefined {
    const known = this.#screen(screen);
    if (!known) return undefined;
    known.updated = this.today;
    const entry =
      this.controlsOf(screen, known).get(control.semantic_key) ??
      known.controls.find(({ key }) => key === control.semantic_key);
    if (entry) return entry;
    if (known.controls.length >= MEMORY_LIMITS.controls) {
      const unnoted = known.controls.filter(({ note }) => !note);
      const oldest = unnoted.find(({ skip_for }) => !skip_for) ?? unnoted[0];
      if (!oldest) return undefined;
      known.controls = known.controls.filter((each) => each !== oldest);
    }
    const label = control.label.slice(0, MEMORY_LIMITS.labelLength);
    const added = { key: control.semantic_key, label };
    known.controls.push(added);
    return added;
  }
}

function joinNotes(notes: (string | undefined)[]): string {
  return [...new Set(notes)].filter(Boolean).join('\n');
}

function otherGoals({ skip_for = [] }: KnownControl, goal: string): string[] {
  return skip_for.filter((each) => normalizeText(each) !== normalizeText(goal));
}

/** Adds to a note, or replaces it. An empty replacement removes it. */
export function writeNote(entry: { note?: string }, text: string, replaces: boolean): void {
  const [old, added] = [replaces ? '' : (entry.note ?? ''), text.trim()];
  const note = old.split('\n').includes(added) ? old : `${old}\n${added}`.trim();
  if (note.length > MEMORY_LIMITS.noteLength) {
    const message =
      `The note would be over ${MEMORY_LIMITS.noteLength} characters. Write a shorter one that ` +
      `also says what this does, and give it with "replace": true: ${JSON.stringify(old)}`;
    throw new PlayproofError('bad-argument', message);
  }
  entry.note = note || undefined;
}
