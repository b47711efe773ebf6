import type { ReactNode } from 'react';

export function ProjectMenu(): ReactNode {
  return null;
}
