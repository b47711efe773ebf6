import type { ReactNode } from 'react';

export function Mirror(): ReactNode {
  return null;
}
