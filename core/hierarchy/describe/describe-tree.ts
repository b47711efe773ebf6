import type { Control, DescribedScreen, Role } from '../../model/described-screen.ts';
import {
  areaOf,
  type Box,
  boxOf,
  formatSize,
  intersect,
  overlap,
  type Size,
  sizeOf,
} from '../../model/geometry.ts';
import { isField, OPAQUE } from '../controls.ts';
import type { UiTree } from '../ui-tree.ts';
import { assembleScreen } from './assemble-screen.ts';
import { type Draft, isActionable, isWordy, joinDetails } from './draft.ts';
import { landmarkOf } from './identity.ts';
import { labelOf, ownWords, tidy } from './labels.ts';
import { placeInBars } from './regions.ts';
import { namesOfRows } from './row-names.ts';
import { findTargets, isSlider, type Target } from './targets.ts';
import { isEntry, type View, viewsOf } from './views.ts';

const DIALOG_PART = /^(parentPanel|alertTitle|touch_outside|design_bottom_sheet|grant_dialog)$/;
/** Of the screen: how far an app's own window may stand off an edge, for a bar or a cut-out. */
const WIDEST_INSET = 0.08;
const ROLES: [RegExp, Role][] = [
  [/Switch|Toggle/, 'switch'],
  [/Radio/, 'radio'],
  [/CheckBox|CheckedTextView/, 'checkbox'],
  [/\$Tab$|TabView/, 'tab'],
];

/** A dump's controls, before any that are read from pixels join them. */
export interface TreeDraft {
  drafts: Draft[];
  size: Size;
  dialog: boolean;
  package: string | null;
  /** Nothing is marked as clickable. */
  isInferred: boolean;
  /** The largest part that draws itself, such as a game in a web view, and lists nothing inside. */
  opaque: Box | undefined;
}

/** The controls of a UI dump. It takes time in proportion to the nodes, however they are nested. */
export function describeTree(tree: UiTree, size: Size = sizeAround(tree)): DescribedScreen {
  return finishDraft(draftTree(tree, size));
}

export function draftTree(tree: UiTree, size: Size): TreeDraft {
  const views = viewsOf(tree, size);
  const { targets, loose } = findTargets(views, size);
  const rowNames = namesOfRows(views, targets);
  const dialog = isDialog(views, size);

  const draftOf = (view: View, own: Omit<Draft, 'region' | 'bbox' | 'isListed'>): Draft => {
    const { title, twin } = (view.row && rowNames.get(view.row)) ?? {};
    return Object.assign(own, {
      region: dialog && view.region !== 'keyboard' ? 'dialog' : (view.region ?? 'content'),
      bbox: intersect(view.node.bounds, boxOf(size)),
      isListed: view.isListed,
      twin,
      id: view.id || undefined,
      row: title === own.label || view.row === view ? undefined : title,
    });
  };
  const drafts = [
    ...targets.map((target) => draftOf(target.view, targetFacts(target))),
    ...loose.flatMap((view) => {
      const words = ownWords(view);
      if (!words || view.node.scrollable) return [];
      const role = words.label_source === 'text' ? 'text' : 'image';
      return draftOf(view, { role, ...words, actions: [], enabled: view.node.enabled });
    }),
    ...views
      .filter(scrollsItself)
      .map((view) =>
        draftOf(view, { role: 'list', ...labelOf(view, []), actions: ['scroll'], enabled: true }),
      ),
  ];
  return {
    drafts,
    size,
    dialog,
    package: tree.nodes[0]?.packageName || null,
    isInferred: targets.length > 0 && targets.every(({ inferred }) => inferred),
    opaque: opaqueAmong(views),
  };
}

/**
 * It changes the drafts, so it is called once for each.
 * @param drawn What has been read from the pixels of its opaque part.
 */
export function finishDraft(tree: TreeDraft, drawn?: Draft[]): DescribedScreen {
  const { size, dialog, isInferred, opaque } = tree;
  const drafts = [...tree.drafts, ...(drawn ?? [])];
  placeInBars(drafts, size);
  for (const draft of drafts) {
    if (draft.role === 'button' && /^(bottom|side)_navigation/.test(draft.region))
      draft.role = 'tab';
  }

  return assembleScreen({
    drafts,
    size,
    title: titleOf(drafts),
    dialog,
    package: tree.package,
    source: 'hierarchy',
    landmarks: landmarksOf(drafts),
    notes: notesOn(isInferred, drawn ? undefined : opaque),
  });
}

/** For a dump without its picture. A window that does not fill the screen is taken to be centred. */
function sizeAround({ nodes: [root] }: UiTree): Size {
  const [left, top, right, bottom] = root?.bounds ?? [0, 0, 0, 0];
  return { width: left + right, height: top + bottom };
}

/** Only the window in front is dumped, so a dialog is all of its dump. */
function isDialog(views: View[], { width, height }: Size): boolean {
  const [root] = views;
  if (!root) return false;
  const [left, top] = root.node.bounds;
  const floats = top > WIDEST_INSET * height || left > WIDEST_INSET * width;
  return floats || views.some(({ id }) => DIALOG_PART.test(id));
}

/** A pager and the list that it is built on are one thing. */
function scrollsItself({ node, parent }: View): boolean {
  if (!node.scrollable || isField(node)) return false;
  return !parent?.node.scrollable || overlap(parent.node.bounds, node.bounds) < 1;
}

function targetFacts({
  view,
  inferred,
  worded,
}: Target): Omit<Draft, 'region' | 'bbox' | 'isListed'> {
  const { node } = view;
  const { label, label_source } = labelOf(view, worded);
  const role = roleOf(view);
  const actions: Control['actions'] = ['tap'];
  if (role === 'field') actions.push('type');
  else if (node.longClickable) actions.push('long_press');

  const description = tidy(node.description);
  const holdsText = role === 'field' && !node.password && node.hint !== node.text;
  const inside = worded.filter((each) => each !== view).map((each) => ownWords(each)?.label);
  return {
    role,
    label,
    label_source,
    actions,
    enabled: node.enabled,
    checked: node.checkable ? node.checked : undefined,
    selected: node.selected || undefined,
    focused: node.focused || undefined,
    password: node.password || undefined,
    inferred: inferred || undefined,
    description: description && description !== label ? description : undefined,
    value: holdsText && tidy(node.text) !== label ? node.text || undefined : undefined,
    detail: joinDetails(label, inside),
  };
}

function roleOf(view: View): Role {
  const { node, id, parent } = view;
  if (isField(node) || node.password) return 'field';
  if (isSlider(view)) return 'slider';
  const [, role] = ROLES.find(([name]) => name.test(node.className)) ?? [];
  if (role) return role;
  if (node.checkable) return 'checkbox';
  if (/(^|_)tabs?($|_|[A-Z])/.test(id) || /TabWidget/.test(parent?.node.className ?? ''))
    return 'tab';
  return isEntry(view) && !node.className.endsWith('Button') ? 'item' : 'button';
}

function titleOf(drafts: Draft[]): string | undefined {
  const heads = drafts.filter(
    ({ region, label, label_source, isListed }) =>
      (region === 'dialog' || region === 'top_bar') &&
      label_source === 'text' &&
      isWordy(label) &&
      !isListed,
  );
  const plain = heads.filter(({ role }) => role === 'text');
  return (plain.find(({ id = '' }) => /title|heading/i.test(id)) ?? plain[0])?.label;
}

/** A resource name outlasts the words on it, such as the song that is playing. */
function landmarksOf(drafts: Draft[]): string[] {
  const own = drafts.filter(
    ({ role, region }) => role !== 'list' && !/status|keyboard/.test(region),
  );
  const fixed = own
    .filter(({ isListed }) => !isListed)
    .map((draft) => draft.id ?? (draft.role === 'field' ? 'field' : landmarkOf(draft.label)));
  const tabs = own
    .filter(({ selected, region }) => selected && region.endsWith('_navigation'))
    .map(({ label }) => `tab:${landmarkOf(label)}`);
  // Where everything scrolls, the kinds of entry are all that there is to go by.
  const kinds = fixed.length > 0 ? [] : own.filter(isActionable).map(({ id = '' }) => id);
  return [...fixed, ...tabs, ...kinds];
}

function opaqueAmong(views: View[]): Box | undefined {
  return views
    .filter(({ node, id, children }) => children.length === 0 && OPAQUE.test(node.className + id))
    .map(({ node }) => node.bounds)
    .sort((a, b) => areaOf(b) - areaOf(a))[0];
}

function notesOn(isInferred: boolean, unread: Box | undefined): string[] {
  const notes: string[] = [];
  if (isInferred) {
    notes.push('The app marks nothing as clickable, so its controls are inferred.');
  }
  if (unread) {
    const size = formatSize(sizeOf(unread));
    notes.push(`A ${size} part draws itself, and what is in it is not listed.`);
  }
  return notes;
}
