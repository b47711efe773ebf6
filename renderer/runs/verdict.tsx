import './runs.css';
import { CircleCheck, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunReport } from '../../core/model/run-result.ts';
import { type Verdict, VERDICT_NAMES } from '../../core/model/suite/suite-verdict.ts';
import { VERDICT_NAMES_ZH } from '../../core/model/suite/verdicts-zh.ts';
import type { toneOf } from '../../core/model/verdict.ts';
import { messages } from '../ui/messages.ts';

export const statusNames = messages({
  completed: ['Completed', '已完成'],
  failed: ['Failed', '失败'],
  agent_required: ['Handed off', '已移交'],
  stopped: ['Stopped', '已停止'],
  interrupted: ['Interrupted', '已中断'],
});

const text = messages({
  verdict: [
    (verdict: Verdict) => VERDICT_NAMES[verdict],
    (verdict: Verdict) => VERDICT_NAMES_ZH[verdict],
  ],
  deviceProblem: ['Device problem', '设备故障'],
  findings: [
    (ending: string, count: number) =>
      `${ending}, ${count} ${count === 1 ? 'finding' : 'findings'}`,
    (ending: string, count: number) => `${ending}，${count} 项发现`,
  ],
});

/** A few words that never let a run with findings pass for a clean one. */
export function verdictText(
  { status, cause }: Pick<RunReport, 'status' | 'cause'>,
  findings: number,
): string {
  const ending = cause === 'device' ? text.deviceProblem : statusNames[status];
  return findings === 0 ? ending : text.findings(ending, findings);
}

export function nameOfVerdict(verdict: Verdict): string {
  return text.verdict(verdict);
}

const ICONS = { good: CircleCheck, mixed: TriangleAlert, bad: CircleX };

export function ToneIcon({ tone }: { tone: ReturnType<typeof toneOf> }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className={`run-tone-${tone}`} aria-hidden />;
}
