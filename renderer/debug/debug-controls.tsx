import {
  CircleDot,
  CircleOff,
  FlaskConical,
  ListEnd,
  Pause,
  Play,
  PlaySquare,
  RedoDot,
  ScanSearch,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useMirror } from '../mirror/mirror-state.ts';
import { RepairDialog } from '../repair/repair-dialog.tsx';
import { RetestDialog } from '../repair/retest-dialog.tsx';
import { useAction } from '../state/actions.ts';
import { breakpointsOfOpenTask, setBreakpoints, toggleBreakpoint } from '../state/breakpoints.ts';
import { useDevice } from '../state/device.ts';
import { useEditor } from '../state/editor.ts';
import { startRun, useIsRunning, useRun } from '../state/run.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { pause, resume, useDebuggedRun, useInquiry } from './debugging.ts';
import { MatchDialog } from './match-dialog.tsx';

const text = messages({
  pause: ['Pause', '暂停'],
  resume: ['Continue', '继续运行'],
  step: ['Step', '单步'],
  breakpoint: ['Set or clear a breakpoint', '设置或清除断点'],
  clear: ['Clear all breakpoints', '清除所有断点'],
  from: ['Run from here', '从这里运行'],
  only: ['Run this step alone', '仅运行此步骤'],
  match: ['Which steps match this screen?', '哪些步骤与此画面匹配？'],
  retest: ['Try the task on past runs', '在以往运行上试验任务'],
  retestNode: ['Try this step on past runs', '在以往运行上试验此步骤'],
});

/** Pause and Step for the top bar. It also offers the debugger's other actions, and holds their dialogs. */
export function DebugControls({ isSuite }: { isSuite: boolean }): ReactNode {
  const entry = useEditor(({ view }) => view.task?.entry);
  const hasDevice = useDevice(({ id }) => id !== null);
  const isRunning = useIsRunning();
  const canStart = !isRunning && !isSuite && hasDevice && entry !== undefined;
  const isPaused = useRun((run) => run.pause !== null);
  const canPause = useDebuggedRun() !== undefined;

  const hold = useAction({
    id: 'run.pause',
    label: isPaused ? text.resume : text.pause,
    icon: isPaused ? Play : Pause,
    shortcut: 'F6',
    whileTyping: true,
    disabled: !canPause,
    run: () => attempt(isPaused ? resume(false) : pause()),
  });
  const stepIn = (): Promise<void> =>
    startRun({ breakpoints: [entry ?? '', ...breakpointsOfOpenTask()] });
  const step = useAction({
    id: 'run.step',
    label: text.step,
    icon: RedoDot,
    shortcut: 'F10',
    whileTyping: true,
    disabled: !isPaused && !canStart,
    run: () => attempt(isPaused ? resume(true) : stepIn()),
  });
  useNodeActions(canStart);

  return (
    <>
      {canPause && !isPaused && <ActionButton action={hold} />}
      {isPaused && (
        <Button kind="primary" icon={Play} title={hold.shortcut} onClick={hold.run}>
          {hold.label}
        </Button>
      )}
      {!isSuite && <ActionButton action={step} />}
      <InquiryDialog />
      <RepairDialog />
    </>
  );
}

function useNodeActions(canStart: boolean): void {
  const node = useEditor(({ selection }) => (selection.length === 1 ? selection[0] : undefined));
  const isSound = useEditor(({ view }) => view.task !== undefined);
  const hasPicture = useMirror(({ size }) => size !== null);
  const hasNode = node !== undefined;

  useAction({
    id: 'step.breakpoint',
    label: text.breakpoint,
    icon: CircleDot,
    shortcut: 'Mod+B',
    whileTyping: true,
    disabled: !hasNode,
    run: () => hasNode && toggleBreakpoint(node),
  });
  useAction({
    id: 'step.clear-breakpoints',
    label: text.clear,
    icon: CircleOff,
    run: () => setBreakpoints([]),
  });
  useAction({
    id: 'step.run-from',
    label: text.from,
    icon: ListEnd,
    disabled: !hasNode || !canStart,
    run: () => attempt(startRun({ start_at: node })),
  });
  useAction({
    id: 'step.run-only',
    label: text.only,
    icon: PlaySquare,
    disabled: !hasNode || !canStart,
    run: () => attempt(startRun({ only: node })),
  });
  useAction({
    id: 'step.retest',
    label: text.retestNode,
    icon: FlaskConical,
    disabled: !hasNode || !isSound,
    run: () => useInquiry.setState({ inquiry: { kind: 'retest', node } }),
  });
  useAction({
    id: 'task.retest',
    label: text.retest,
    icon: FlaskConical,
    disabled: !isSound,
    run: () => useInquiry.setState({ inquiry: { kind: 'retest' } }),
  });
  useAction({
    id: 'task.match',
    label: text.match,
    icon: ScanSearch,
    disabled: !isSound || !hasPicture,
    run: () => useInquiry.setState({ inquiry: { kind: 'match' } }),
  });
}

function InquiryDialog(): ReactNode {
  const inquiry = useInquiry((state) => state.inquiry);
  const close = (): void => useInquiry.setState({ inquiry: null });
  if (inquiry?.kind === 'match') return <MatchDialog onClose={close} />;
  return inquiry && <RetestDialog node={inquiry.node} onClose={close} />;
}
