import type { ReactNode } from 'react';

export function RunList(): ReactNode {
  return null;
}
