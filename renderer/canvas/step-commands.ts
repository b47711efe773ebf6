import {
  addNodes,
  copiesOf,
  type Link,
  type NamedNode,
  removeLinks,
  removeNodes,
} from '../../core/model/edit/graph-edits.ts';
import type { Point } from '../../core/model/geometry.ts';
import { edit, editText, goToNode } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { placedOf } from './placed.ts';

/** Outlives the open task, so that steps can be pasted into another. */
let clipboard: NamedNode[] = [];

function selectedNodes(): NamedNode[] {
  const { view, selection } = useEditor.getState();
  return selection.flatMap((name): NamedNode[] => {
    const node = view.nodes.get(name);
    return node ? [[name, node.written]] : [];
  });
}

export function copySelection(): void {
  clipboard = selectedNodes();
}

export function paste(nodes = clipboard): void {
  const { view } = useEditor.getState();
  const copies = copiesOf(nodes, (name) => view.nodes.has(name));
  const selection = copies.map(([name]) => name);
  edit(addNodes(copies));
  if (selection[0] !== undefined) goToNode(selection[0]);
  useEditor.setState({ selection });
}

export function duplicateSelection(): void {
  paste(selectedNodes());
}

export function deleteSelection(links: Link[]): void {
  const { selection } = useEditor.getState();
  edit((text) => removeNodes(selection)(removeLinks(links)(text)));
}

/** Moves the whole selection as `name` has moved, also the part of it that is out of sight. */
export function moveSelection(name: string, [x, y]: Point): void {
  const editor = useEditor.getState();
  // From the first move on every node keeps its place, or the others would shift by themselves.
  const positions = new Map(placedOf(editor));
  const [fromX, fromY] = positions.get(name) ?? [x, y];
  if (fromX === x && fromY === y) return;

  for (const moved of editor.selection.includes(name) ? editor.selection : [name]) {
    const [oldX, oldY] = positions.get(moved) ?? [0, 0];
    positions.set(moved, [Math.round(oldX + x - fromX), Math.round(oldY + y - fromY)]);
  }
  editText((text) => text, { positions });
}

export function arrange(): void {
  editText((text) => text, { positions: new Map() });
}
