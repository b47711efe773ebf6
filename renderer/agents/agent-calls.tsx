import '../runs/runs.css';
import './agents.css';
import { Ban, Bot, Check, CircleX, LoaderCircle, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentCall } from '../../core/commands/tools/activity.ts';
import { VirtualList } from '../library/virtual-list.tsx';
import { usePreferences } from '../state/preferences.ts';
import { Button } from '../ui/button.tsx';
import { CheckRow } from '../ui/check-row.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { useAgents } from './activity.ts';
import { connectText, openConnectDialog } from './connect-dialog.tsx';

const text = messages({
  calls: ["Agents' calls", '智能体的调用'],
  none: [
    'An AI agent can explore the game and write tasks for you. Each thing that it does shows here.',
    'AI 智能体可以探索游戏并为你编写任务。它的每一步操作都会显示在这里。',
  ],
  follow: ['Open the tasks that agents save or run', '自动打开智能体保存或运行的任务'],
  running: ['Under way', '进行中'],
  ok: ['Done', '完成'],
  planned: ['Planned', '仅计划'],
  refused: ['Refused', '已拒绝'],
  failed: ['Failed', '失败'],
  cancelled: ['Cancelled', '已取消'],
});

const MARKS = {
  running: { Icon: LoaderCircle, className: 'run-spinner' },
  ok: { Icon: Check, className: 'run-tone-good' },
  planned: { Icon: Check, className: 'soft' },
  refused: { Icon: Ban, className: 'tone-warning' },
  failed: { Icon: CircleX, className: 'tone-error' },
  cancelled: { Icon: Square, className: 'soft' },
};

export function AgentCalls(): ReactNode {
  const calls = useAgents((agents) => agents.calls);
  const followsAgents = usePreferences((preferences) => preferences.followsAgents);
  const connect = (
    <Button icon={Bot} onClick={openConnectDialog}>
      {connectText.title}
    </Button>
  );
  if (calls.length === 0) return <Empty hint={text.none}>{connect}</Empty>;
  return (
    <div className="pane">
      <div className="toolbar run-bar">
        <CheckRow
          className="grow"
          checked={followsAgents}
          onChange={(isOn) => usePreferences.setState({ followsAgents: isOn })}
        >
          {text.follow}
        </CheckRow>
        {connect}
      </div>
      <VirtualList
        label={text.calls}
        items={calls}
        rowHeight={25}
        keyOf={({ number }) => String(number)}
        followsEnd
      >
        {(call) => <CallRow call={call} />}
      </VirtualList>
    </div>
  );
}

function CallRow({ call }: { call: AgentCall }): ReactNode {
  const { at, tool, subject, outcome, error } = call;
  const { Icon, className } = MARKS[outcome];
  return (
    <div className="list-item run-row agent-call">
      <time>{new Date(at).toLocaleTimeString('en-GB')}</time>
      <Icon className={className} role="img" aria-label={text[outcome]} />
      <span className="grow">
        <code>{tool}</code> {subject} <span className="soft">{error}</span>
      </span>
    </div>
  );
}
