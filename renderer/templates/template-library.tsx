import type { ReactNode } from 'react';

export function TemplateLibrary(): ReactNode {
  return null;
}
