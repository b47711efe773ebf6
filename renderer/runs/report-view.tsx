import './runs.css';
import { FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLayout } from '../state/layout.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  report: ['Run report', '运行报告'],
  none: ['Choose a run to read its report.', '选择一条运行记录以查看报告。'],
  back: ['Back to the report', '返回报告'],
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
  return <ReportFrame key={url} url={url} />;
}

/** A link in a report opens its file in the frame, which has no Back button of its own. */
function ReportFrame({ url }: { url: string }): ReactNode {
  const [{ visit, loads }, setFrame] = useState({ visit: 0, loads: 0 });
  return (
    <div className="report-view">
      {loads > 1 && (
        <Button onClick={() => setFrame({ visit: visit + 1, loads: 0 })}>{text.back}</Button>
      )}
      {/* Never allow-same-origin: a report may come from a colleague, and must not reach the workbench. */}
      <iframe
        key={visit}
        className="report-frame"
        title={text.report}
        sandbox="allow-scripts"
        allow="clipboard-write; fullscreen"
        src={url}
        onLoad={() => setFrame({ visit, loads: loads + 1 })}
      />
    </div>
  );
}
