import './runs.css';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLayout } from '../state/layout.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  report: ['Run report', '运行报告'],
  none: ['Choose a run to read its report.', '选择一条运行记录以查看报告。'],
  showRuns: ['Show the runs', '显示运行记录'],
});

export function ReportView(): ReactNode {
  const url = useLayout(({ report }) => report);
  if (url === null) {
    return (
      <Empty icon={FileText} hint={text.none}>
        <Button onClick={() => useLayout.setState({ sidebar: 'runs' })}>{text.showRuns}</Button>
      </Empty>
    );
  }
  // Never allow-same-origin: a report may come from a colleague, and must not reach the workbench.
  return (
    <iframe
      key={url}
      className="report-frame"
      title={text.report}
      sandbox="allow-scripts"
      src={url}
    />
  );
}
