import { centerOf, sizeOf } from '../model/geometry.ts';
import type { Row } from '../model/rows.ts';
import {
  isEnabled,
  isField,
  isList,
  lineageOf,
  shownNodes,
  TALLEST_ROW,
  withoutPackage,
} from './controls.ts';
import type { UiNode, UiTree } from './ui-tree.ts';

const MENU = /\bmore|more\b|menu|overflow|options|更多|菜单|选项|選單/i;

/** The entries of the screen's lists. Where no view is a list, buttons of one shape in a column are. */
export function rowsOf(tree: UiTree): Row[] {
  const shown = shownNodes(tree);
  const screenHeight = Math.max(...shown.map(({ bounds }) => bounds[3]));
  const small = shown.filter(({ bounds }) => sizeOf(bounds).height <= TALLEST_ROW * screenHeight);
  const listed = small.filter(({ parent }) => isList(tree.nodes[parent ?? -1]));
  const roots = new Set(listed.length > 0 ? listed : inColumns(small));

  const members = new Map([...roots].map((root): [UiNode, UiNode[]] => [root, []]));
  for (const node of shown) {
    const root = lineageOf(node, tree).find((each) => roots.has(each));
    if (root) members.get(root)?.push(node);
  }
  return [...members].flatMap(([root, inside]) => {
    // A menu button may stand beside what takes the row's tap.
    const beside = shown.filter((node) => !roots.has(node) && isBeside(node, root));
    return rowOf(root, inside, beside, tree) ?? [];
  });
}

function inColumns(nodes: UiNode[]): UiNode[] {
  const wide = nodes.filter(
    ({ clickable, bounds }) => clickable && sizeOf(bounds).width > 2 * sizeOf(bounds).height,
  );
  const columnOf = ({ className, bounds: [left, , right] }: UiNode): string =>
    `${className} ${left} ${right}`;
  const columns = wide.map(columnOf);
  return wide.filter(
    (node) => columns.indexOf(columnOf(node)) < columns.lastIndexOf(columnOf(node)),
  );
}

function isBeside(node: UiNode, { parent, bounds: [, top, , bottom] }: UiNode): boolean {
  const [, y] = centerOf(node.bounds);
  return node.parent === parent && y >= top && y < bottom;
}

function rowOf(root: UiNode, inside: UiNode[], beside: UiNode[], tree: UiTree): Row | undefined {
  const menu = [...inside, ...beside].find(
    (node) => node !== root && isMenuButton(node, root, tree),
  );
  const content = inside.filter((node) => node !== menu && !isField(node));
  const written = content.filter(({ text }) => text);
  const labels = written.length > 0 ? written : content.filter(({ description }) => description);
  // A track's number may stand before its title.
  const title =
    labels.find(({ text, description }) => /\p{L}/u.test(text || description)) ?? labels[0];
  if (!title) return undefined;
  return {
    bbox: title.bounds,
    texts: [...new Set([title, ...labels])].map(({ text, description }) => text || description),
    enabled: isEnabled(title, tree),
    menu: menu && { bbox: menu.bounds, enabled: isEnabled(menu, tree) },
  };
}

/** A cover may be described by a title such as "One More Time", but takes no tap of its own. */
function isMenuButton(node: UiNode, root: UiNode, tree: UiTree): boolean {
  const id = withoutPackage(node.resourceId).replaceAll('_', ' ');
  if (!MENU.test(`${node.description} ${id}`) && !/^[⋮⋯…]$/.test(node.text)) return false;
  const control = lineageOf(node, tree).find(({ clickable }) => clickable);
  return control !== undefined && sizeOf(control.bounds).width < sizeOf(root.bounds).width / 2;
}
