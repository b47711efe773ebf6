import { CircleCheck, CircleDashed, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isFlagged, type NodeRetest } from '../../core/model/repair.ts';
import { call } from '../backend/client.ts';
import { useAnswer } from '../backend/use-answer.ts';
import { NodeRow } from '../debug/node-row.tsx';
import { useEditor } from '../state/editor.ts';
import { Dialog } from '../ui/dialog.tsx';
import { messages } from '../ui/messages.ts';
import { Pending } from '../ui/pending.tsx';
import { TrialStrip } from './frame-crop.tsx';

const text = messages({
  title: ['Tried on past runs', '在以往运行上试验'],
  trying: [
    'Trying the task as it is now on the frames of past runs…',
    '正在用以往运行的画面试验当前任务…',
  ],
  summary: [
    (tried: number, flagged: number) => `Steps tried: ${tried}. Flagged: ${flagged}.`,
    (tried: number, flagged: number) => `已试验 ${tried} 个步骤，其中 ${flagged} 个有问题。`,
  ],
  noRuns: ['No past run has frames. Run the task first.', '以往的运行没有画面，请先运行此任务。'],
  misses: ['Misses', '未命中'],
  twice: ['Matches twice', '多处匹配'],
  thin: ['Thin margin', '余量很小'],
  ok: ['Sound', '正常'],
  untried: ['Not tried', '未试验'],
});

const LOOKS = {
  misses: [CircleX, 'run-tone-bad'],
  twice: [TriangleAlert, 'run-tone-mixed'],
  thin: [TriangleAlert, 'run-tone-mixed'],
  ok: [CircleCheck, 'run-tone-good'],
  untried: [CircleDashed, 'soft'],
} as const;

/** The open task, unsaved edits and all, or only `node` of it. */
export function RetestDialog({ node, onClose }: { node?: string; onClose: () => void }): ReactNode {
  const { value, error } = useAnswer((signal) => {
    const { name, text: unsaved } = useEditor.getState();
    return call('task.retest', { task: name ?? '', text: unsaved, node }, { signal });
  });
  const nodes = value?.nodes.toSorted((a, b) => Number(isFlagged(b)) - Number(isFlagged(a))) ?? [];
  const tried = nodes.filter(({ status }) => status !== 'untried').length;
  return (
    <Dialog title={text.title} width={680} onClose={onClose}>
      {!value && <Pending doing={text.trying} error={error} />}
      {value && (
        <p role="status">
          {value.runs === 0 ? text.noRuns : text.summary(tried, nodes.filter(isFlagged).length)}
        </p>
      )}
      {value?.notes.map((note) => (
        <p key={note} className="soft">
          {note}
        </p>
      ))}
      <ul className="node-rows">
        {nodes.map((each) => (
          <Result
            key={each.node}
            result={each}
            showsFrames={node !== undefined || isFlagged(each)}
            onGo={onClose}
          />
        ))}
      </ul>
    </Dialog>
  );
}

function Result({
  result,
  showsFrames,
  onGo,
}: {
  result: NodeRetest;
  showsFrames: boolean;
  onGo: () => void;
}): ReactNode {
  const [Icon, tone] = LOOKS[result.status];
  const icon = <Icon className={tone} role="img" aria-label={text[result.status]} />;
  return (
    <NodeRow {...result} icon={icon} detail={result.message} onGo={onGo}>
      {showsFrames && <TrialStrip trials={result.trials} />}
    </NodeRow>
  );
}
