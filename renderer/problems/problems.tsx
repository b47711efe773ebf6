import type { ReactNode } from 'react';

export function Problems(): ReactNode {
  return null;
}
