import './controls.css';
import { CircleX, Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Severity } from '../../core/model/finding.ts';
import { messages } from './messages.ts';

export const severityNames = messages({
  info: ['Info', '信息'],
  warning: ['Warning', '警告'],
  error: ['Error', '错误'],
  critical: ['Critical', '严重'],
});

const ICONS = { info: Info, warning: TriangleAlert, error: CircleX, critical: OctagonAlert };

/** Each severity has a shape and a name of its own, not only a colour. */
export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const Icon = ICONS[severity];
  return <Icon className={`tone-${severity}`} role="img" aria-label={severityNames[severity]} />;
}
