import { FileText, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SuiteStatus } from '../../core/commands/suites/background-suite.ts';
import { describeSuite, toneOfSuite } from '../../core/model/suite/suite-verdict.ts';
import { describeSuiteZh } from '../../core/model/suite/verdicts-zh.ts';
import { ToneIcon } from '../runs/verdict.tsx';
import { showReport } from '../state/layout.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { useSuiteRun } from './suite-run.ts';

const text = messages({
  describe: [describeSuite, describeSuiteZh],
  running: [
    (at: number, total: number) => `Running case ${at} of ${total}`,
    (at: number, total: number) => `正在运行第 ${at} 个用例，共 ${total} 个`,
  ],
  runningOnSeveral: [
    (devices: number, done: number, total: number) =>
      `Running on ${devices} devices: ${done} of ${total} cases done`,
    (devices: number, done: number, total: number) =>
      `正在 ${devices} 台设备上运行：已完成 ${done} 个用例，共 ${total} 个`,
  ],
  openIndex: ['Open the index', '打开索引页'],
});

/** How the latest suite stands, and the way to its index. */
export function SuiteBar(): ReactNode {
  const { status } = useSuiteRun();
  if (!status || (!status.running && !status.ending)) return null;
  const { attempts, ending, index_url } = status;
  const standing = ending ? text.describe({ status: ending, cases: attempts }) : progressOf(status);
  return (
    <div className="toolbar run-bar suite-bar">
      {ending ? (
        <ToneIcon tone={toneOfSuite(attempts)} />
      ) : (
        <LoaderCircle className="run-spinner" aria-hidden />
      )}
      <strong role="status">{standing}</strong>
      {index_url && (
        <Button icon={FileText} onClick={() => showReport(index_url)}>
          {text.openIndex}
        </Button>
      )}
    </div>
  );
}

function progressOf({ cases, attempts, current, pool }: SuiteStatus): string {
  if (!pool) return text.running((current ?? attempts.at(-1))?.index ?? 1, cases.length);
  const done = attempts.filter(({ retried }) => !retried).length;
  return text.runningOnSeveral(pool.size, done, cases.length * (pool.each ? pool.size : 1));
}
