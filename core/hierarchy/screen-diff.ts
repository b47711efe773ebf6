import type {
  Control,
  DescribedScreen,
  EffectKind,
  ScreenEffect,
} from '../model/described-screen.ts';
import { centerOf, distance } from '../model/geometry.ts';
import { SAME_SCREEN, screenSimilarity } from './describe/identity.ts';
import { maskNumbers, slugOf } from './describe/semantic-keys.ts';

/** What is known of a step beyond the two descriptions. */
export interface Circumstances {
  /** A finger was dragged. Rows also move when one is deleted. */
  dragged?: boolean;
  /** Whether the picture changed beyond what moves by itself. Undefined where it cannot tell. */
  pictureChanged?: boolean;
  /** The tapped control, or what is right beside it, looks different now. */
  targetChanged?: boolean;
}

interface Changes {
  appeared: Control[];
  disappeared: Control[];
  reworded: [before: Control, after: Control][];
  toggled: string[];
  focused: string[];
  enabled: string[];
  moved: number;
}

const MOST_LISTED = 12;
const LONGEST_LABEL = 60;
const MOVED_PX = 8;

/** What a step has done to the screen. It takes time in proportion to the controls. */
export function diffScreens(
  before: DescribedScreen,
  after: DescribedScreen,
  circumstances: Circumstances = {},
): ScreenEffect {
  const changes = changesBetween(before, after);
  const kind =
    kindOfMove(before, after, changes, circumstances) ?? kindOfEdit(after, changes, circumstances);
  if (kind === 'no_visual_change') return { kind, appeared: [], disappeared: [], changed: [] };

  const { appeared, disappeared, reworded, toggled, focused, enabled } = changes;
  // On another screen, a control with the same key is another control.
  if (kind === 'navigation' || kind.startsWith('dialog')) {
    return {
      kind,
      appeared: labelsOf([...reworded.map(([, now]) => now), ...appeared]),
      disappeared: labelsOf([...reworded.map(([then]) => then), ...disappeared]),
      changed: [],
    };
  }
  const rewordings = reworded.slice(0, MOST_LISTED).map(rewording);
  return {
    kind,
    appeared: labelsOf(appeared),
    disappeared: labelsOf(disappeared),
    changed: [...toggled, ...rewordings, ...enabled, ...focused].slice(0, MOST_LISTED),
  };
}

/** Undefined where the same screen still shows. */
function kindOfMove(
  before: DescribedScreen,
  after: DescribedScreen,
  { moved }: Changes,
  { dragged, pictureChanged }: Circumstances,
): EffectKind | undefined {
  const isOneApp = before.package === after.package;
  // A dump and a reading of one screen have few landmarks in common.
  const isIncomparable = before.source !== after.source;
  const mayBeMisread = after.source === 'pixels' || isIncomparable;
  if (isOneApp && mayBeMisread && pictureChanged === false) return 'no_visual_change';

  if (before.dialog && !after.dialog) {
    return isOneApp || before.package === 'android' ? 'dialog_dismissed' : 'navigation';
  }
  if (before.screen_id === after.screen_id) return undefined;
  if (screenSimilarity(before, after) >= SAME_SCREEN) return undefined;
  if (isOneApp && before.dialog === after.dialog) {
    if (dragged && moved > 0) return 'scrolled';
    if (isIncomparable && sharesMostWords(before, after)) return 'content_changed';
  }
  return after.dialog ? 'dialog_appeared' : 'navigation';
}

function kindOfEdit(
  { source }: DescribedScreen,
  changes: Changes,
  { dragged, pictureChanged, targetChanged }: Circumstances,
): EffectKind {
  const { appeared, disappeared, reworded, toggled, focused, enabled, moved } = changes;
  const isReplaced = appeared.length > 0 && disappeared.length > 0;
  if (dragged && (moved > 0 || isReplaced)) return 'scrolled';
  if (toggled.length > 0) return 'selection_changed';

  // A clock ticks whatever is done.
  const edits = reworded.filter((pair) => pictureChanged !== false || !isTick(pair));
  const isDrawing = ({ label_source }: Control): boolean => /template|yolo/.test(label_source);
  const hasNewWords = ![...appeared, ...disappeared].every(isDrawing);
  if (hasNewWords || edits.length > 0) return 'content_changed';
  if (focused.length > 0) return 'selection_changed';
  if (enabled.length > 0) return 'content_changed';
  if (!pictureChanged) return 'no_visual_change';
  return source === 'pixels' && targetChanged ? 'selection_changed' : 'content_changed';
}

function changesBetween(before: DescribedScreen, after: DescribedScreen): Changes {
  const left = new Map(before.controls.map((control) => [control.semantic_key, control]));
  const changes: Changes = {
    appeared: [],
    disappeared: [],
    reworded: [],
    toggled: [],
    focused: [],
    enabled: [],
    moved: 0,
  };
  for (const now of after.controls) {
    const then = left.get(now.semantic_key);
    left.delete(now.semantic_key);
    if (then) compare(then, now, changes);
    else changes.appeared.push(now);
  }
  changes.disappeared = [...left.values()];
  return changes;
}

function compare(then: Control, now: Control, changes: Changes): void {
  const note = (list: string[], state: string): number => list.push(`${nameOf(now)}: ${state}`);
  if (then.checked !== now.checked) note(changes.toggled, now.checked ? 'checked' : 'unchecked');
  if (then.selected !== now.selected)
    note(changes.toggled, now.selected ? 'selected' : 'deselected');
  if (now.focused && !then.focused) note(changes.focused, 'focused');
  if (then.enabled !== now.enabled) note(changes.enabled, now.enabled ? 'enabled' : 'disabled');
  if (wordsOf(then) !== wordsOf(now)) changes.reworded.push([then, now]);
  const hasMoved = distance(centerOf(then.bbox), centerOf(now.bbox)) > MOVED_PX;
  if (hasMoved && now.role !== 'object') changes.moved++;
}

function wordsOf({ label, label_source, value = '', detail = '' }: Control): string {
  return label_source === 'ocr' ? slugOf(label, true) : `${label}\n${value}\n${detail}`;
}

function isTick([then, now]: [Control, Control]): boolean {
  return now.role !== 'field' && maskNumbers(wordsOf(then)) === maskNumbers(wordsOf(now));
}

function rewording([then, now]: [Control, Control]): string {
  if (then.label !== now.label) return `${nameOf(then)} → ${nameOf(now)}`;
  return `${nameOf(now)}: ${(now.value ?? now.detail ?? '').slice(0, LONGEST_LABEL)}`;
}

function sharesMostWords(a: DescribedScreen, b: DescribedScreen): boolean {
  const wordsOn = ({ controls }: DescribedScreen): Set<string> =>
    new Set(controls.map(({ label }) => slugOf(label, true)));
  const [ours, theirs] = [wordsOn(a), wordsOn(b)];
  const shared = [...ours].filter((words) => theirs.has(words)).length;
  return 2 * shared > Math.min(ours.size, theirs.size);
}

function nameOf({ label, semantic_key }: Control): string {
  return label.slice(0, LONGEST_LABEL) || semantic_key;
}

function labelsOf(controls: Control[]): string[] {
  const labels = new Set<string>();
  for (const control of controls) {
    if (labels.size === MOST_LISTED) break;
    if (control.label !== '' && control.role !== 'list') labels.add(nameOf(control));
  }
  return [...labels];
}
