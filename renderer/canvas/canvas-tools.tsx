import type { ReactNode } from 'react';
import { useActions } from '../state/actions.ts';
import { ActionButton } from '../ui/action-button.tsx';

const TOOLS = ['step.add', 'canvas.arrange', 'canvas.fit'];

/** Shown beside the tabs, where they cover no step, while a graph offers them. */
export function CanvasTools(): ReactNode {
  const { actions } = useActions();
  return TOOLS.map((id) => {
    const action = actions.get(id);
    return action && <ActionButton key={id} action={action} />;
  });
}
