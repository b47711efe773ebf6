import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { showReport } from '../state/layout.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  openReport: ['Open the report', '打开报告'],
});

export function ReportButton({ url }: { url: string }): ReactNode {
  return <IconButton icon={FileText} label={text.openReport} onClick={() => showReport(url)} />;
}
