import { areaOf } from '../model/geometry.ts';
import { missed, type Sighting } from '../model/sighting.ts';
import type { LeafOf } from '../model/task/recognition.ts';
import { sightText } from '../model/text-sighting.ts';
import type { UiNode, UiTree } from './ui-tree.ts';

/** In the class or the id of a view that draws itself. */
export const OPAQUE = /SurfaceView|TextureView|WebView/i;
/** Of the screen. Anything taller is a page, as in a pager that is built on a list. */
export const TALLEST_ROW = 0.45;

export function shownNodes({ nodes }: UiTree): UiNode[] {
  return nodes.filter(({ bounds }) => areaOf(bounds) > 0);
}

/** A node, and then its ancestors. */
export function lineageOf(node: UiNode, tree: UiTree): UiNode[] {
  const lineage: UiNode[] = [];
  for (let at: UiNode | undefined = node; at; at = tree.nodes[at.parent ?? -1]) lineage.push(at);
  return lineage;
}

export function isField({ className }: UiNode): boolean {
  return /EditText|AutoCompleteTextView/.test(className);
}

export function isList(node: UiNode | undefined): boolean {
  return node !== undefined && /RecyclerView|ListView|GridView/.test(node.className);
}

/** `send` for `com.example:id/send`. */
export function withoutPackage(resourceId: string): string {
  return resourceId.replace(/^.*:id\//, '');
}

/** A game's dump is one view, which may have a description. Flutter's has descriptions alone. */
export function hasWords(tree: UiTree): boolean {
  const shown = shownNodes(tree);
  return (
    shown.some(({ text }) => text) || shown.filter(({ description }) => description).length > 1
  );
}

/** Whether part of the screen is drawn by something that may keep its text out of the dump. */
export function hasOpaquePart(tree: UiTree): boolean {
  return shownNodes(tree).some((node) => OPAQUE.test(node.className + node.resourceId));
}

/** A label is often the child of the control that takes the tap, and only that is disabled. */
export function isEnabled(node: UiNode, tree: UiTree): boolean {
  const control = lineageOf(node, tree).find(({ clickable, enabled }) => clickable || !enabled);
  return control?.enabled ?? true;
}

/** Finds the words that a person would see or hear. Among equals, a button comes before a title. */
export function sightControl(query: LeafOf<'text'>, tree: UiTree): Sighting {
  const rankOf = (node: UiNode): number => {
    if (!isEnabled(node, tree)) return 1;
    if (isField(node)) return 2;
    return lineageOf(node, tree).some(({ clickable }) => clickable) ? 0 : 3;
  };
  const labels = shownNodes(tree)
    .filter(({ text, description }) => text || description)
    .map((node) => ({ node, rank: rankOf(node) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ node }) => ({
      node,
      bbox: node.bounds,
      text: node.text || node.description,
      aliases: [node.description],
    }));

  const sighting = sightText('ui_text', query, labels);
  const { hit } = sighting;
  const found = labels.find(({ bbox }) => bbox === hit?.bbox);
  if (!hit || !found || !query.enabled || isEnabled(found.node, tree)) return sighting;
  return missed(`"${hit.text}" is there, but disabled`, hit, { dimmed: true });
}
