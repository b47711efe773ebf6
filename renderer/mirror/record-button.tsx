import type { ReactNode } from 'react';

export function RecordButton(): ReactNode {
  return null;
}
