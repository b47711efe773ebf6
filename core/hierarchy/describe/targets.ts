import { areaOf, boxOf, centerOf, contains, type Size } from '../../model/geometry.ts';
import { isField } from '../controls.ts';
import { isEntry, type View } from './views.ts';

/** A view that takes input. */
export interface Target {
  view: View;
  inferred: boolean;
  /** The views whose words belong to it, itself among them. */
  worded: View[];
}

/** Shares of the screen. What is larger than a backdrop takes the taps that miss everything else. */
const BACKDROP = 0.8;
const LARGEST_GUESS = 0.25;
const LONGEST_CAPTION = 30;

export function isSlider({ node }: View): boolean {
  return /SeekBar|Slider|RatingBar/.test(node.className);
}

export function isWorded({ node }: View): boolean {
  return node.text.trim() !== '' || node.description.trim() !== '';
}

/** What takes input, and the words that belong to none of it. */
export function findTargets(views: View[], screen: Size): { targets: Target[]; loose: View[] } {
  const shareOf = ({ node }: View): number => areaOf(node.bounds) / areaOf(boxOf(screen));
  const marked = new Set(views.filter((view) => isMarked(view) && shareOf(view) < BACKDROP));
  const marksNothing = marked.size === 0;
  const parentsOfMarked = new Set([...marked].map(({ parent }) => parent));

  const targets: Target[] = [];
  const loose: View[] = [];
  const owners = new Map<View | undefined, Target>();
  const lastAmongChildren = new Map<View | undefined, Target>();

  for (const view of views) {
    const { node, parent } = view;
    let owner = ownerBeside(view, lastAmongChildren.get(parent)) ?? owners.get(parent);
    // Compose takes "clickable" off the tab that is selected.
    const isCurrentTab = node.selected && parentsOfMarked.has(parent) && !owner;
    const isSure =
      marked.has(view) ||
      isCurrentTab ||
      (isMarked(view) && (marksNothing || isField(node) || isWorded(view)));
    const isGuess = !owner && shareOf(view) < LARGEST_GUESS && looksTappable(view, marksNothing);
    if (isSure || isGuess) {
      const target = { view, inferred: !isSure, worded: isWorded(view) ? [view] : [] };
      targets.push(target);
      lastAmongChildren.set(parent, target);
      owner = target;
    }
    if (owner && view.children.length > 0 && shareOf(owner.view) < BACKDROP)
      owners.set(view, owner);
    if (!isWorded(view) || owner?.view === view) continue;
    if (owner) owner.worded.push(view);
    else if (node.text || shareOf(view) < BACKDROP) loose.push(view);
  }
  return { targets, loose };
}

function isMarked(view: View): boolean {
  const { node } = view;
  if (isField(node) || isSlider(view)) return true;
  // A list says that it is clickable on behalf of its entries.
  if (/ListView|GridView/.test(node.className)) return false;
  return node.clickable || node.longClickable || node.checkable;
}

/** A bare view may lie under its caption, as its sibling, to take the taps. */
function ownerBeside(view: View, sibling: Target | undefined): Target | undefined {
  if (!sibling || sibling.view.children.length > 0 || isWorded(sibling.view)) return undefined;
  const { bounds } = sibling.view.node;
  const isOver = contains(bounds, centerOf(view.node.bounds));
  return isOver && areaOf(view.node.bounds) < areaOf(bounds) && view.children.length === 0
    ? sibling
    : undefined;
}

function looksTappable(view: View, marksNothing: boolean): boolean {
  const { node } = view;
  if (node.scrollable) return false;
  if (node.className.endsWith('Button')) return true;
  if (isEntry(view) && /ListView|GridView/.test(view.parent?.node.className ?? '')) return true;
  if (!marksNothing) return false;
  const isCaption = isWorded(view) && (node.text || node.description).length <= LONGEST_CAPTION;
  return node.focusable || isEntry(view) || isCaption || /btn|button/i.test(view.id);
}
