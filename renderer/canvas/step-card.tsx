import { Handle, type NodeProps, Position } from '@xyflow/react';
import {
  Activity,
  Check,
  Flag,
  Hourglass,
  Lock,
  type LucideIcon,
  Pause,
  Play,
  Undo2,
  X,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Diagnosis } from '../../core/model/diagnosis.ts';
import { isLint, type NodeView } from '../../core/model/edit/task-view.ts';
import { isError } from '../../core/model/problem.ts';
import { leavesOf } from '../../core/model/task/recognition.ts';
import type { TaskNode } from '../../core/model/task/task.ts';
import { fileNameOf } from '../library/paths.ts';
import { causeNames } from '../repair/miss-story.tsx';
import { toggleBreakpoint, useHasBreakpoint } from '../state/breakpoints.ts';
import { useEditor } from '../state/editor.ts';
import { useProgress } from '../state/playback.ts';
import { useTemplateUrl } from '../templates/use-template-url.ts';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import type { StepNode } from './flow-elements.ts';
import { summarizeAction, summarizeLeaf } from './step-summary.ts';
import { type Standing, useStanding } from './use-standing.ts';

const text = messages({
  awaited: ['Being waited for', '等待中'],
  current: ['Running', '运行中'],
  paused: ['Paused here', '在此暂停'],
  breakpoint: ['Breakpoint', '断点'],
  passed: ['Passed', '已通过'],
  failed: ['Failed', '失败'],
  included: [
    (file: string) => `From ${file}, and locked here`,
    (file: string) => `来自 ${file}，此处已锁定`,
  ],
  reports: ['Reports a finding when it is entered', '进入时报告一个发现'],
  returns: [
    'A subroutine ends here, and the run goes back to its caller',
    '子流程在此结束，随后返回调用方',
  ],
  expectsChange: ['Fails unless the screen changes', '画面无变化则失败'],
  found: [
    (count: number) => `Findings in the last run: ${count}`,
    (count: number) => `上次运行的发现：${count}`,
  ],
  next: ['Drag to the step that comes next', '拖到下一个步骤'],
  timeout: ['Drag to the step to go to if this one never shows', '拖到此步骤超时后要转到的步骤'],
});

const PROGRESS_ICONS: Record<Standing, LucideIcon> = {
  awaited: Hourglass,
  current: Play,
  paused: Pause,
  passed: Check,
  failed: X,
};

/** Each card follows only its own node, so an edit or a run's event re-renders one or two. */
export const StepCard = memo(function StepCard({ id }: NodeProps<StepNode>): ReactNode {
  const node = useEditor(({ view }) => view.nodes.get(id));
  const progress = useStanding(id);
  const findings = useProgress((run) => run?.findings.get(id) ?? 0);
  const diagnosis = useProgress((run) => run?.misses.get(id)?.diagnosis);
  if (!node) return null;

  const isOwn = node.includedFrom === undefined;
  return (
    <div className="step-card" data-progress={progress} data-included={!isOwn}>
      <Handle type="target" position={Position.Top} />
      <div className="row step-title">
        <span className="step-number">{node.label}</span>
        <strong className="truncate grow" title={id}>
          {id}
        </strong>
        <Badges node={node} findings={findings} />
        {progress && (
          <Badge icon={PROGRESS_ICONS[progress]} label={text[progress]} className="step-progress" />
        )}
      </div>
      <SecondLine node={node} diagnosis={diagnosis} />
      <Breakpoint node={id} />
      <Handle
        id="next"
        type="source"
        position={Position.Bottom}
        isConnectable={isOwn}
        title={text.next}
      />
      <Handle
        id="on_timeout"
        type="source"
        position={Position.Right}
        isConnectable={isOwn}
        title={text.timeout}
      />
    </div>
  );
});

function SecondLine({
  node,
  diagnosis,
}: {
  node: NodeView;
  diagnosis: Diagnosis | undefined;
}): ReactNode {
  if (!node.parsed) return <p className="truncate tone-error">{node.problems[0]?.message}</p>;
  if (!diagnosis) return <Summary node={node.parsed} />;
  return (
    <p className="row step-summary step-miss" title={diagnosis.message}>
      <span className="truncate">{causeNames[diagnosis.cause]}</span>
    </p>
  );
}

/** The keyboard has a shortcut instead. */
function Breakpoint({ node }: { node: string }): ReactNode {
  return (
    <button
      type="button"
      className="step-breakpoint nodrag"
      tabIndex={-1}
      aria-label={text.breakpoint}
      aria-pressed={useHasBreakpoint(node)}
      title={text.breakpoint}
      onClick={() => toggleBreakpoint(node)}
    />
  );
}

function Summary({ node }: { node: TaskNode }): ReactNode {
  const [leaf, ...others] = leavesOf(node.recognition);
  const picture = useTemplateUrl(leaf && 'template' in leaf ? leaf.template : undefined);
  const { icon: Icon, verb } = summarizeAction(node.action);
  return (
    <div className="row step-summary">
      {picture && <img src={picture} alt="" draggable={false} />}
      <span className="truncate grow">
        {leaf && summarizeLeaf(leaf, node.recognition.inverse)}
        {others.length > 0 && ` +${others.length}`}
      </span>
      <Icon aria-hidden />
      <span className="step-verb truncate">{verb}</span>
    </div>
  );
}

function Badges({ node, findings }: { node: NodeView; findings: number }): ReactNode {
  const faults = node.problems.filter((problem) => !isLint(problem));
  const file = node.includedFrom && fileNameOf(node.includedFrom);
  return (
    <>
      {faults.length > 0 && (
        <span className="row" title={faults.map((problem) => problem.message).join('\n')}>
          <SeverityIcon severity={faults.some(isError) ? 'error' : 'warning'} />
        </span>
      )}
      {findings > 0 && <Badge icon={Flag} label={text.found(findings)} className="step-found" />}
      {findings === 0 && node.parsed?.finding && (
        <Badge icon={Flag} label={text.reports} className="soft" />
      )}
      {node.parsed?.expect_change && (
        <Badge icon={Activity} label={text.expectsChange} className="soft" />
      )}
      {node.returns && <Badge icon={Undo2} label={text.returns} className="step-returns" />}
      {file && <Badge icon={Lock} label={text.included(file)} className="soft" />}
    </>
  );
}

function Badge({
  icon: Icon,
  label,
  className,
}: {
  icon: LucideIcon;
  label: string;
  className: string;
}): ReactNode {
  return (
    <span className={`row ${className}`} role="img" aria-label={label} title={label}>
      <Icon aria-hidden />
    </span>
  );
}
