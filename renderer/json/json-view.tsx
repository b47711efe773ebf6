import type { ReactNode } from 'react';

export function JsonView(): ReactNode {
  return null;
}
