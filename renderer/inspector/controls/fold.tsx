import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isError, type Problem } from '../../../core/model/problem.ts';
import { SeverityIcon } from '../../ui/severity-icon.tsx';

interface FoldProps {
  title: string;
  className?: string;
  /** How many things are set inside. */
  count?: number;
  /** Those inside. It opens when it comes to have any. */
  problems: Problem[];
  /** It opens when this becomes true. */
  isWanted?: boolean;
  onOpen?: () => void;
  children: ReactNode;
}

export function Fold(props: FoldProps): ReactNode {
  const { title, className = '', count = 0, problems, isWanted = false, onOpen, children } = props;
  const reasons = Number(isWanted) + Number(problems.length > 0);
  const [state, setState] = useState({ isOpen: reasons > 0, reasons });
  if (state.reasons !== reasons) {
    setState({ isOpen: state.isOpen || reasons > state.reasons, reasons });
  }

  return (
    <details className={`fold ${className}`} aria-label={title} open={state.isOpen}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          setState({ isOpen: !state.isOpen, reasons });
          if (!state.isOpen) onOpen?.();
        }}
      >
        <ChevronRight aria-hidden />
        <span className="truncate">{title}</span>
        {count > 0 && <span className="count">{count}</span>}
        {problems.length > 0 && (
          <SeverityIcon severity={problems.some(isError) ? 'error' : 'warning'} />
        )}
      </summary>
      {state.isOpen && <div className="fields">{children}</div>}
    </details>
  );
}
