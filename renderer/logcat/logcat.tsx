import type { ReactNode } from 'react';

export function Logcat(): ReactNode {
  return null;
}
