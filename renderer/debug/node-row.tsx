import './debug.css';
import type { ReactNode } from 'react';
import { goToNode } from '../state/editing.ts';

interface NodeRowProps {
  node: string;
  label: string;
  icon: ReactNode;
  detail: string;
  /** Called once the node is selected. */
  onGo: () => void;
  children?: ReactNode;
}

/** A node with a verdict on it, in a list of the class `node-rows`. A click goes there. */
export function NodeRow({ node, label, icon, detail, onGo, children }: NodeRowProps): ReactNode {
  const go = (): void => {
    goToNode(node);
    onGo();
  };
  return (
    <li>
      <button type="button" className="list-item run-row" onClick={go}>
        {icon}
        <span className="grow">
          {label} {node} <span className="soft">{detail}</span>
        </span>
      </button>
      {children}
    </li>
  );
}
