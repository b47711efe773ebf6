import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="section fields" role="group" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}
