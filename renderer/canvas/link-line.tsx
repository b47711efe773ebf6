import { BaseEdge, type EdgeProps, getSmoothStepPath } from '@xyflow/react';
import { memo, type ReactNode } from 'react';
import { useEditor } from '../state/editor.ts';
import { useProgress } from '../state/playback.ts';
import { messages } from '../ui/messages.ts';
import type { LinkEdge } from './flow-elements.ts';
import { CARD } from './placed.ts';

const text = messages({ timeout: ['timeout', '超时'], call: ['and back', '并返回'] });

const STUB = 12;

export const LinkLine = memo(function LinkLine(edge: EdgeProps<LinkEdge>): ReactNode {
  const { source, target, data, markerEnd } = edge;
  const isTimeout = data?.link.kind === 'on_timeout';
  const isCall = useEditor(
    ({ view }) => !isTimeout && view.nodes.get(source)?.calls.includes(target),
  );
  const order = isCall ? `${data?.priority}, ${text.call}` : data?.priority;
  const wasTaken = useProgress(
    (progress) => !isTimeout && (progress?.entered.get(target)?.has(source) ?? false),
  );

  // A link back up goes round the cards, not through them.
  const goesBack = !isTimeout && edge.targetY < edge.sourceY + 2 * STUB;
  const staysInColumn = Math.abs(edge.sourceX - edge.targetX) < CARD.width;
  const [path, labelX, labelY] =
    goesBack && staysInColumn
      ? loopPath(edge)
      : getSmoothStepPath({ ...edge, offset: STUB, borderRadius: 8 });
  // Siblings share the level part of their lines, and would strike a long label through there.
  const label = isCall && !goesBack ? besideArrow(edge) : { labelX, labelY };
  return (
    <g className="link-line" data-kind={data?.link.kind} data-call={isCall} data-taken={wasTaken}>
      <BaseEdge
        path={path}
        markerEnd={markerEnd}
        label={isTimeout ? text.timeout : order}
        {...label}
        labelBgPadding={[4, 0]}
      />
    </g>
  );
});

function besideArrow({ targetX, targetY }: EdgeProps): { labelX: number; labelY: number } {
  return { labelX: targetX + CARD.width / 5, labelY: targetY - STUB + 2 };
}

function loopPath({
  sourceX,
  sourceY,
  targetX,
  targetY,
}: EdgeProps): [path: string, labelX: number, labelY: number] {
  const side = Math.min(sourceX, targetX) - CARD.width / 2 - 2 * STUB;
  const path = `M${sourceX} ${sourceY} v${STUB} H${side} V${targetY - STUB} H${targetX} V${targetY}`;
  return [path, side, (sourceY + targetY) / 2];
}
