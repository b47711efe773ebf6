import type { ReactNode } from 'react';
import { useLayout } from '../state/layout.ts';
import { OfferedButtons } from '../ui/offered-buttons.tsx';

const TOOLS = ['step.add', 'canvas.arrange', 'canvas.fit', 'task.match', 'task.retest'];

/** Shown beside the tabs, where they cover no step. */
export function CanvasTools(): ReactNode {
  if (useLayout(({ centre }) => centre !== 'canvas')) return null;
  return (
    <div className="canvas-tools">
      <OfferedButtons ids={TOOLS} />
    </div>
  );
}
