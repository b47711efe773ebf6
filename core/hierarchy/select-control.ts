import { PlayproofError } from '../base/errors.ts';
import type { Control, DescribedScreen } from '../model/described-screen.ts';
import type { Selector } from '../model/screen-step.ts';
import { normalizeText, numbersAgree, similarity } from '../model/text-match.ts';
import { withoutPackage } from './controls.ts';
import { DETAIL_SEPARATOR, isActionable } from './describe/draft.ts';
import { slugOf } from './describe/semantic-keys.ts';

const MOST_CANDIDATES = 10;
const MISREAD = 0.8;
/** Comparing texts takes the product of their lengths. */
const LONGEST_COMPARED = 60;

/** Every control that a selector by name fits best. "Delete" never means "Delete account". */
export function matchControls({ controls }: DescribedScreen, selector: Selector): Control[] {
  const { key, id, description, row, text } = selector;
  const fitting = controls.filter(
    (control) =>
      (key === undefined || control.semantic_key === key) &&
      (id === undefined || control.id === withoutPackage(id)) &&
      (description === undefined || says(descriptionOf(control), description)) &&
      (row === undefined || says(control.row, row) || isMisreading(control, control.row, row)),
  );
  const found = text === undefined ? fitting : withText(fitting, text);
  const buttons = found.filter((control) => isActionable(control) && control.role !== 'text');
  return buttons.length > 0 ? buttons : found;
}

/** The one control that a selector by name means. It throws unless that can be used. */
export function selectControl(screen: DescribedScreen, selector: Selector): Control {
  const found = matchControls(screen, selector);
  const [control] = found;
  if (!control) throw missingControl(screen, selector, 'is not on this screen');
  if (found.length > 1) {
    const fault = `fits ${found.length} controls. Choose one by its key`;
    throw selectorError('ambiguous', selector, fault, found);
  }
  return usable(control, selector);
}

export function usable(control: Control, selector: Selector): Control {
  if (control.enabled) return control;
  throw selectorError('disabled', selector, 'is disabled', [control]);
}

export function missingControl(
  { controls }: DescribedScreen,
  selector: Selector,
  fault: string,
): PlayproofError {
  const { key, text, id, description } = selector;
  const clip = (words: string): string => normalizeText(words).slice(0, LONGEST_COMPARED);
  const sought = clip(text ?? description ?? key ?? id ?? '');
  const nearest = controls
    .map((control) => ({
      control,
      score: Math.max(
        similarity(sought, clip(control.label)),
        similarity(sought, clip(control.semantic_key)),
      ),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ control }) => control);
  return selectorError('missing', selector, fault, nearest);
}

export function selectorError(
  reason: 'missing' | 'ambiguous' | 'disabled' | 'stale' | 'out_of_range' | 'not_a_field',
  selector: Selector,
  fault: string,
  controls: Control[] = [],
): PlayproofError {
  const candidates = controls.slice(0, MOST_CANDIDATES).map(({ semantic_key, label, role }) => ({
    semantic_key,
    label: label.slice(0, LONGEST_COMPARED),
    role,
  }));
  const keys = candidates.map(({ semantic_key }) => semantic_key).join(', ');
  const isChoice = keys !== '' && reason !== 'disabled';
  const message = `${JSON.stringify(selector)} ${fault}.${isChoice ? ` Candidates: ${keys}.` : ''}`;
  return new PlayproofError('action-failed', message, { details: { reason, candidates } });
}

function withText(controls: Control[], text: string): Control[] {
  const ways: ((control: Control) => boolean)[] = [
    ({ label }) => says(label, text),
    ({ description, value, detail = '' }) =>
      [description, value, ...detail.split(DETAIL_SEPARATOR)].some((each) => says(each, text)),
    (control) => isMisreading(control, control.label, text),
  ];
  for (const fits of ways) {
    const found = controls.filter(fits);
    if (found.length > 0) return found;
  }
  return [];
}

function descriptionOf({ label, label_source, description }: Control): string | undefined {
  return label_source === 'description' ? label : description;
}

/** A long label is shown cut short, and may be quoted so. */
function says(seen: string | undefined, sought: string): boolean {
  if (!seen) return false;
  const isCut = sought.length > 1 && sought.endsWith('…');
  if (isCut) return normalizeText(seen).startsWith(normalizeText(sought.slice(0, -1)));
  return normalizeText(seen) === normalizeText(sought);
}

/** OCR takes one letter for another, or an icon for one. It does not add "Un" to "lock". */
function isMisreading(control: Control, seen: string | undefined, sought: string): boolean {
  if (control.label_source !== 'ocr' || !seen || !numbersAgree(sought, seen)) return false;
  const [read, wanted] = [slugOf(seen, true), slugOf(sought, true)];
  if (wanted === '' || Math.abs(read.length - wanted.length) > 1) return false;
  const addsHan = read.length !== wanted.length && /\p{Script=Han}/u.test(read);
  return !addsHan && similarity(read, wanted) >= MISREAD;
}
