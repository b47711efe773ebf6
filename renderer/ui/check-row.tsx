import type { ReactNode } from 'react';

interface CheckRowProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  className?: string;
  /** Its label. */
  children: ReactNode;
}

export function CheckRow({
  checked,
  onChange,
  className = '',
  children,
}: CheckRowProps): ReactNode {
  return (
    <label className={`row ${className}`}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}
