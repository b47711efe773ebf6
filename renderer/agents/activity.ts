import { toast } from 'sonner';
import { create } from 'zustand';
import type { AgentCall } from '../../core/commands/tools/activity.ts';
import { watch } from '../backend/client.ts';
import { goToTask } from '../library/go-to-task.ts';
import { isDirty, useEditor } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { afterResuming, useProject } from '../state/project.ts';
import { useRun } from '../state/run.ts';
import { attempt } from '../ui/attempt.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  saved: ['An agent has saved a task.', '智能体保存了一个任务。'],
  running: ['A task was started from outside the workbench.', '有任务从工作台之外启动。'],
  show: ['Show', '查看'],
});

const MOST_SHOWN = 500;

export const useAgents = create<{ calls: AgentCall[]; isConnecting: boolean }>(() => ({
  calls: [],
  isConnecting: false,
}));

export function followAgents(): void {
  watch('agent.watch', {}, ({ calls, isPast }) => {
    const known = isPast ? [] : useAgents.getState().calls;
    const byNumber = new Map([...known, ...calls].map((call) => [call.number, call]));
    useAgents.setState({ calls: [...byNumber.values()].slice(-MOST_SHOWN) });
    for (const { saved } of isPast ? [] : calls) {
      if (saved !== null) attempt(bringIntoView(saved, text.saved));
    }
  });

  // A suite has no task until its first case begins.
  useRun.subscribe(({ status, timeline }, before) => {
    const hasBegun = timeline !== null && timeline.run_id !== before.timeline?.run_id;
    if (!hasBegun || !status?.running || status.by === 'workbench') return;
    // The wall shows it already, among the others.
    if (useLayout.getState().centre === 'wall') return;
    // An exploration, or a file from elsewhere, has no canvas.
    if (useProject.getState().tasks?.includes(status.task))
      attempt(bringIntoView(status.task, text.running));
  });
}

/** It never takes away a task that the user is in the middle of. */
async function bringIntoView(task: string, news: string): Promise<void> {
  await afterResuming();
  const editor = useEditor.getState();
  if (editor.name === task) return;
  const isTyping = document.activeElement?.matches('input:not([type=checkbox]), textarea');
  const isAtWork = isDirty(editor) || isTyping;
  if (usePreferences.getState().followsAgents && !isAtWork) return goToTask(task);
  const action = { label: text.show, onClick: () => attempt(goToTask(task)) };
  toast(news, { id: 'agent-task', description: task, action });
}
