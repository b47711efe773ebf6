import type { ReactNode } from 'react';

export function DevicePicker(): ReactNode {
  return null;
}
