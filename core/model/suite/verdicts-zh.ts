import type { SuiteOutcome } from './suite-result.ts';
import { tally, type Verdict } from './suite-verdict.ts';
import type { FailOn } from '../verdict.ts';

// The index page and the workbench both say these.

export const VERDICT_NAMES_ZH: Record<Verdict, string> = {
  failed: '失败',
  flaky_with_findings: '不稳定且有发现',
  with_findings: '完成但有发现',
  device_problem: '因设备问题中断',
  agent_required: '已移交',
  flaky: '不稳定',
  passed: '通过',
  stopped: '已停止',
  skipped: '已跳过',
};

const ENDINGS: Record<SuiteOutcome['status'], string> = {
  done: '已结束',
  aborted: '已中止',
  stopped: '已停止',
  device_problem: '因设备问题结束',
  unfinished: '未结束',
};

export function describeSuiteZh(
  { status, cases }: Pick<SuiteOutcome, 'status' | 'cases'>,
  failOn?: FailOn,
): string {
  const counts = tally(cases, failOn).map(
    ([verdict, count]) => `${count} 个${VERDICT_NAMES_ZH[verdict]}`,
  );
  return `${ENDINGS[status]}：${counts.join('，')}`;
}
