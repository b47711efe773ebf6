import type { ReactNode } from 'react';

export function Findings(): ReactNode {
  return null;
}
