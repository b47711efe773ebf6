import type { ReactNode } from 'react';

export function LiveScore(): ReactNode {
  return null;
}
