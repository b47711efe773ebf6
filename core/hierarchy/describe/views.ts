import { entryOf } from '../../base/maps.ts';
import type { ScreenRegion } from '../../model/described-screen.ts';
import { areaOf, boxOf, encloses, intersect, type Size, sizeOf } from '../../model/geometry.ts';
import { isList, TALLEST_ROW, withoutPackage } from '../controls.ts';
import type { UiNode, UiTree } from '../ui-tree.ts';

/** A node that shows, with what it inherits. No question about it needs a walk up the tree. */
export interface View {
  node: UiNode;
  /** The resource name, without its package. */
  id: string;
  parent: View | undefined;
  children: View[];
  /** The list entry, or the like, that it is or is inside. */
  row: View | undefined;
  /** It is inside something that scrolls, or inside a list. */
  isListed: boolean;
  /** Where its own name or an ancestor's tells. */
  region: ScreenRegion | undefined;
}

/** Of the screen. */
const TALLEST_BAR = 0.2;
/** In pixels. Dividers and collapsed containers are thinner. */
const THINNEST = 3;

const BARS: [RegExp, ScreenRegion][] = [
  [/status_?bar/i, 'status_bar'],
  [/^navigation_bar(_frame|_view)?$/, 'system_navigation'],
  [/bottom_?(nav|tab)/i, 'bottom_navigation'],
  [/toolbar|(top|title|app|action)_?bar/i, 'top_bar'],
];
const SIDE_NAVIGATION = /nav(igation)?_?(rail|drawer)/i;
const KEYBOARD_PACKAGE = /inputmethod|keyboard|\.ime$/;

/** In document order, so a parent comes before its children. */
export function viewsOf({ nodes }: UiTree, screen: Size): View[] {
  const views: View[] = [];
  /** For each node, itself or its nearest ancestor that shows. Null under a hidden page. */
  const nearest: (View | undefined | null)[] = [];
  for (const node of nodes) {
    const parent = node.parent === null ? undefined : nearest[node.parent];
    if (parent === null || (parent && isHiddenPage(parent))) {
      nearest.push(null);
    } else if (shows(node, screen)) {
      const view = newView(node, parent, screen);
      parent?.children.push(view);
      views.push(view);
      nearest.push(view);
    } else {
      nearest.push(parent);
    }
  }
  markRows(views, screen);
  return views;
}

function shows({ bounds }: UiNode, screen: Size): boolean {
  const { width, height } = sizeOf(intersect(bounds, boxOf(screen)));
  return Math.min(width, height) >= THINNEST;
}

/** A pager also lists the neighbours of the page that fills it. Asked before each child is added. */
function isHiddenPage({ node, parent, children: [first] }: View): boolean {
  const isPager = /ViewPager/.test(node.className + (parent?.node.className ?? ''));
  return isPager && isList(node) && first !== undefined && encloses(first.node.bounds, node.bounds);
}

function newView(node: UiNode, parent: View | undefined, screen: Size): View {
  const id = withoutPackage(node.resourceId).replace(/^id\//, '');
  const region = parent?.region ?? namedRegion(node, id, screen);
  // A bar stays, though the layout around it says that it scrolls.
  const isBar = region !== parent?.region;
  return {
    node,
    id,
    parent,
    children: [],
    row: undefined,
    isListed: parent !== undefined && !isBar && (parent.isListed || holdsEntries(parent.node)),
    region,
  };
}

function namedRegion(node: UiNode, id: string, screen: Size): ScreenRegion | undefined {
  if (KEYBOARD_PACKAGE.test(node.packageName) && node.bounds[1] > 0) return 'keyboard';
  if (SIDE_NAVIGATION.test(`${id} ${node.className}`)) return 'side_navigation';
  if (sizeOf(node.bounds).height > TALLEST_BAR * screen.height) return undefined;
  const [, region] = BARS.find(([name]) => name.test(id) || name.test(node.className)) ?? [];
  // A toolbar can also stand at the foot of an editor.
  return region === 'top_bar' && node.bounds[1] > screen.height / 2 ? undefined : region;
}

function holdsEntries(node: UiNode): boolean {
  return node.scrollable || isList(node);
}

/** Whether it is one of the entries of a list, and not merely one of several groups that look alike. */
export function isEntry(view: View): boolean {
  return view.row === view && view.parent !== undefined && holdsEntries(view.parent.node);
}

function markRows(views: View[], screen: Size): void {
  const isLow = ({ node }: View): boolean =>
    sizeOf(node.bounds).height <= TALLEST_ROW * screen.height;
  for (const { node, children, row } of views) {
    // A scroll view has one child, which holds everything. Other layouts have a header and a page.
    const isWrapper = /ScrollView/.test(node.className) && children.length === 1;
    const hasEntries = isList(node) || (node.scrollable && !isWrapper && children.every(isLow));
    for (const child of children) child.row = row;
    for (const child of hasEntries ? children : lookAlikes(children)) {
      if (isLow(child)) child.row = child;
    }
  }
}

/** Groups of one kind and size, as where a layout is filled in a loop. */
function lookAlikes(siblings: View[]): View[] {
  if (siblings.length < 2) return [];
  const kinds = new Map<string, View[]>();
  for (const view of siblings.filter(({ children }) => children.length > 1)) {
    const kind = `${view.node.className} ${view.id} ${areaOf(view.node.bounds)}`;
    entryOf(kinds, kind, () => []).push(view);
  }
  return [...kinds.values()].filter((kind) => kind.length > 1).flat();
}
