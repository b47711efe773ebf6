import type { ReactFlowProps, XYPosition } from '@xyflow/react';
import { useMemo, useState } from 'react';
import { addLink, type Link } from '../../core/model/edit/graph-edits.ts';
import type { Box } from '../../core/model/geometry.ts';
import { edit, select } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { elementsIn, type LinkEdge, type StepNode } from './flow-elements.ts';
import { placedOf } from './placed.ts';
import { moveSelection } from './step-commands.ts';

type FlowProps = ReactFlowProps<StepNode, LinkEdge>;

const NOT_DRAGGING: ReadonlyMap<string, XYPosition> = new Map();

/** Ties React Flow to the editor. A drag stays here until it ends, so that it is one edit. */
export function useFlow(area: Box): { props: FlowProps; selectedLinks: Link[] } {
  const view = useEditor((editor) => editor.view);
  const placed = useEditor(placedOf);
  const selection = useEditor((editor) => editor.selection);
  const [dragged, setDragged] = useState(NOT_DRAGGING);
  const [linkIds, setLinkIds] = useState<string[]>([]);

  const elements = useMemo(() => elementsIn(area, view, placed), [area, view, placed]);
  const restingNodes = useMemo(
    () => withSelection(elements.nodes, selection),
    [elements, selection],
  );
  const edges = useMemo(() => withSelection(elements.edges, linkIds), [elements, linkIds]);
  const nodes = restingNodes.map((node) => {
    const position = dragged.get(node.id);
    return position ? { ...node, position } : node;
  });

  const onNodesChange: FlowProps['onNodesChange'] = (changeset) => {
    const changes = [...changeset];
    const toggles = changes.filter((change) => change.type === 'select');
    if (toggles.length > 0) select(toggled(useEditor.getState().selection, toggles));

    const moves = changes.filter((change) => change.type === 'position');
    const [first] = moves;
    if (!first?.position) return;
    if (first.dragging)
      return setDragged(new Map(moves.map(({ id, position }) => [id, position ?? { x: 0, y: 0 }])));
    moveSelection(first.id, [first.position.x, first.position.y]);
    setDragged(NOT_DRAGGING);
  };

  const selectOnly = (names: string[], links: string[]): void => {
    select(names);
    setLinkIds(links);
  };
  const props: FlowProps = {
    nodes,
    edges,
    onNodesChange,
    onEdgesChange: (changeset) => {
      const toggles = [...changeset].filter((change) => change.type === 'select');
      if (toggles.length > 0) setLinkIds((ids) => toggled(ids, toggles));
    },
    onConnect: ({ source, sourceHandle, target }) =>
      edit(
        addLink({
          kind: sourceHandle === 'on_timeout' ? 'on_timeout' : 'next',
          from: source,
          to: target,
        }),
      ),
    // React Flow deselects only the nodes that it has been given.
    onPaneClick: () => selectOnly([], []),
    onNodeClick: ({ shiftKey, ctrlKey, metaKey }, { id }) => {
      if (!shiftKey && !ctrlKey && !metaKey) selectOnly([id], []);
    },
    onEdgeClick: ({ shiftKey, ctrlKey, metaKey }, { id }) => {
      if (!shiftKey && !ctrlKey && !metaKey) selectOnly([], [id]);
    },
    onNodeContextMenu: (_, { id, selected }) => {
      if (!selected) selectOnly([id], []);
    },
    onEdgeContextMenu: (_, { id }) => selectOnly([], [id]),
  };
  const selectedLinks = edges.flatMap(({ selected, data }) =>
    selected && data ? [data.link] : [],
  );
  return { props, selectedLinks };
}

function withSelection<Element extends { id: string; selected?: boolean }>(
  elements: Element[],
  ids: string[],
): Element[] {
  const chosen = new Set(ids);
  return elements.map((element) =>
    chosen.has(element.id) ? { ...element, selected: true } : element,
  );
}

function toggled(ids: string[], toggles: { id: string; selected: boolean }[]): string[] {
  const result = new Set(ids);
  for (const { id, selected } of toggles) {
    if (selected) result.add(id);
    else result.delete(id);
  }
  return [...result];
}
