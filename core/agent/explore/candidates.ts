import type { Control, DescribedScreen, Role } from '../../model/described-screen.ts';
import { declines } from '../learning/warning-words.ts';
import { isField } from './moves.ts';

const FOREIGN_REGIONS = new Set(['status_bar', 'system_navigation', 'keyboard']);
const EDGE_PIXELS = 4;
/** Forms are filled in before they are sent, and plain words seldom do anything. */
const ROLE_RANKS: Partial<Record<Role, number>> = {
  checkbox: 1,
  button: 2,
  tab: 2,
  item: 3,
  switch: 3,
  radio: 3,
};
const RANK = { field: 0, other: 4, declining: 5 };

/** Whether it is the app's own, and would take a tap now. */
export function isUsable(control: Control, { source, size }: DescribedScreen): boolean {
  const { enabled, actions, region, bbox } = control;
  // Words that the edge cuts through are misread, and might have been a warning.
  const isCut = source === 'pixels' && bbox[3] >= size[1] - EDGE_PIXELS;
  const takesTap = actions.includes('tap') || actions.includes('type');
  return enabled && takesTap && !isCut && !FOREIGN_REGIONS.has(region);
}

/** The lower, the sooner it is tried. */
export function rankOf(control: Control): number {
  if (isField(control)) return RANK.field;
  return declines(control.label) ? RANK.declining : (ROLE_RANKS[control.role] ?? RANK.other);
}
