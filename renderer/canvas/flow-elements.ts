import { type Edge, MarkerType, type Node } from '@xyflow/react';
import type { Link } from '../../core/model/edit/graph-edits.ts';
import type { Positions } from '../../core/model/edit/placement.ts';
import type { NodeView, TaskView } from '../../core/model/edit/task-view.ts';
import { areaOf, type Box, intersect } from '../../core/model/geometry.ts';
import { messages } from '../ui/messages.ts';
import { boundsOf, CARD, cardBox } from './placed.ts';

const text = messages({
  next: [
    (from: string, to: string) => `From ${from} to ${to}`,
    (from: string, to: string) => `从${from}到${to}`,
  ],
  on_timeout: [
    (from: string, to: string) => `If ${from} times out, to ${to}`,
    (from: string, to: string) => `${from}超时则转到${to}`,
  ],
});

export type StepNode = Node<Record<string, never>, 'step'>;
export type LinkEdge = Edge<{ link: Link; priority: number | null }, 'link'>;

const NO_DATA = {};

function linkId({ kind, from, to }: Link): string {
  // Encoded, because React Flow puts ids into selectors and attributes.
  return [kind, from, to].map(encodeURIComponent).join('|');
}

/**
 * What is in or near `area`. React Flow does work for every node that it is given, on each frame
 * of a drag, so a large task stays quick only if it is given no more than can be seen.
 */
export function elementsIn(
  area: Box,
  view: TaskView,
  placed: Positions,
): { nodes: StepNode[]; edges: LinkEdge[] } {
  const touches = (box: Box): boolean => areaOf(intersect(box, area)) > 0;
  const shown = new Set<string>();
  const edges: LinkEdge[] = [];

  for (const [name, position] of placed) {
    if (touches(cardBox(position))) shown.add(name);
    for (const [link, priority] of linksOf(view.nodes.get(name))) {
      const target = placed.get(link.to);
      if (!target || !touches(boundsOf([position, target]))) continue;
      shown.add(name).add(link.to);
      edges.push(toEdge(link, priority));
    }
  }

  const nodes = [...shown].map((name): StepNode => {
    const [x, y] = placed.get(name) ?? [0, 0];
    const ariaLabel = `${view.nodes.get(name)?.label} ${name}`;
    return {
      id: name,
      type: 'step',
      position: { x, y },
      data: NO_DATA,
      ...CARD,
      measured: CARD,
      ariaLabel,
    };
  });
  return { nodes, edges };
}

function linksOf(node: NodeView | undefined): [Link, priority: number | null][] {
  if (!node) return [];
  const { name: from, next, calls, on_timeout } = node;
  const links = [...new Set(next)].map((to, index): [Link, number | null] => [
    { kind: 'next', from, to },
    index + 1,
  ]);
  // Calls are drawn first, so that their heavier lines pass under their siblings' numbers.
  links.sort(([a], [b]) => Number(calls.includes(b.to)) - Number(calls.includes(a.to)));
  if (on_timeout !== undefined) links.push([{ kind: 'on_timeout', from, to: on_timeout }, null]);
  return links;
}

function toEdge(link: Link, priority: number | null): LinkEdge {
  const color = link.kind === 'next' ? 'var(--line-strong)' : 'var(--timeout)';
  return {
    id: linkId(link),
    type: 'link',
    source: link.from,
    sourceHandle: link.kind,
    target: link.to,
    data: { link, priority },
    markerEnd: {
      type: MarkerType.ArrowClosed,
      color,
      width: 22,
      height: 22,
      markerUnits: 'userSpaceOnUse',
    },
    ariaLabel: text[link.kind](link.from, link.to),
  };
}
