import type { ReactNode } from 'react';
import { useLayout } from '../state/layout.ts';
import { OfferedButtons } from '../ui/offered-buttons.tsx';

const TOOLS = ['step.add', 'canvas.arrange', 'canvas.fit', 'task.match', 'task.retest'];

/** Shown beside the tabs, where they cover no step. */
export function CanvasTools(): ReactNode {
  return useLayout(({ centre }) => centre === 'canvas') && <OfferedButtons ids={TOOLS} />;
}
