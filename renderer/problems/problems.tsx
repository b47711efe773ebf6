import './problems.css';
import { ChevronDown, ChevronRight, CircleCheck, Lightbulb } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { isLint } from '../../core/model/edit/task-view.ts';
import { isError, type Problem } from '../../core/model/problem.ts';
import { fileLabel } from '../library/paths.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { useEditor } from '../state/editor.ts';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { goToProblem } from './go-to-problem.ts';

const text = messages({
  problems: ['Problems', '问题'],
  noTask: [
    'Open a task, and its problems show here as you work.',
    '打开任务后，其问题会随编辑显示在这里。',
  ],
  none: ['No problems. The task is ready to run.', '没有问题，任务可以运行。'],
  advice: ['Advice', '建议'],
  line: [(line: number) => `line ${line}`, (line: number) => `第 ${line} 行`],
});

const ROW_HEIGHT = 28;

type Row = Problem | 'all-clear' | 'advice';

export function Problems(): ReactNode {
  const hasTask = useEditor(({ name }) => name !== null);
  const problems = useEditor(({ view }) => view.problems);
  const [showsAdvice, setShowsAdvice] = useState(false);

  const advice = useMemo(() => problems.filter(isLint), [problems]);
  const rows = useMemo((): Row[] => {
    const warnings = problems.filter((problem) => !isError(problem) && !isLint(problem));
    const faults = [...problems.filter(isError), ...warnings];
    const first: Row[] = faults.length > 0 ? faults : ['all-clear'];
    return advice.length > 0 ? [...first, 'advice', ...(showsAdvice ? advice : [])] : first;
  }, [problems, advice, showsAdvice]);

  const draw = (row: Row): ReactNode => {
    if (row === 'all-clear') {
      return (
        <p className="list-item">
          <CircleCheck className="all-clear" aria-hidden />
          {text.none}
        </p>
      );
    }
    if (row !== 'advice') return <ProblemRow problem={row} />;
    return (
      <button
        type="button"
        className="list-item"
        aria-expanded={showsAdvice}
        onClick={() => setShowsAdvice(!showsAdvice)}
      >
        {showsAdvice ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        {text.advice}
        <span className="count">{advice.length}</span>
      </button>
    );
  };

  if (!hasTask) return <Empty hint={text.noTask} />;
  return (
    <div className="pane problems">
      <VirtualList label={text.problems} items={rows} rowHeight={ROW_HEIGHT}>
        {draw}
      </VirtualList>
    </div>
  );
}

function ProblemRow({ problem }: { problem: Problem }): ReactNode {
  const { severity, node, message, file, line } = problem;
  const taskFile = useEditor((editor) => editor.file);
  const where = file === taskFile ? '' : `${fileLabel(file, taskFile)}, `;
  return (
    <button type="button" className="list-item problem" onClick={() => goToProblem(problem)}>
      {isLint(problem) ? (
        <Lightbulb className="soft" role="img" aria-label={text.advice} />
      ) : (
        <SeverityIcon severity={severity} />
      )}
      <span className="grow">
        {node !== null && <strong>{node}: </strong>}
        {message}
      </span>
      <span className="soft">{where + text.line(line)}</span>
    </button>
  );
}
