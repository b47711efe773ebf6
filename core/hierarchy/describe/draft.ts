import type { Control } from '../../model/described-screen.ts';

/** A control before the screen as a whole has given it a number and a key. */
export interface Draft extends Omit<Control, 'index' | 'semantic_key'> {
  /** It comes and goes with scrolling or with the data, so it does not tell which screen this is. */
  isListed: boolean;
  /** The words that tell its row from another of the same title. */
  twin?: string;
}

/** Between the parts of a control's `detail`. */
export const DETAIL_SEPARATOR = ' · ';
const MOST_DETAILS = 6;

export function joinDetails(label: string, texts: (string | undefined)[]): string | undefined {
  const parts = new Set(texts.flatMap((text) => text?.split(DETAIL_SEPARATOR) ?? []));
  for (const part of label.split(DETAIL_SEPARATOR)) parts.delete(part);
  const others = [...parts].filter((part) => /[\p{L}\p{N}]/u.test(part));
  return others.slice(0, MOST_DETAILS).join(DETAIL_SEPARATOR) || undefined;
}

/** Whether it reads as words, which "4K", "12:30" and "$5" do not. */
export function isWordy(text: string): boolean {
  return /\p{L}\P{L}*\p{L}|\p{Script=Han}/u.test(text);
}

export function isActionable({ actions }: Pick<Control, 'actions'>): boolean {
  return actions.length > 0;
}
