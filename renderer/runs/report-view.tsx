import type { ReactNode } from 'react';

export function ReportView(): ReactNode {
  return null;
}
