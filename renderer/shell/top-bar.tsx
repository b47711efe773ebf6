import { Languages, Moon, Play, Redo2, Save, Square, StepForward, Sun, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ConnectButton } from '../agents/connect-dialog.tsx';
import { DebugControls } from '../debug/debug-controls.tsx';
import { DevicePicker } from '../devices/device-picker.tsx';
import iconUrl from '../icon.svg';
import { RecordButton } from '../mirror/record-button.tsx';
import { ProjectMenu } from '../projects/project-menu.tsx';
import { RunWithParameters } from '../runs/parameters-dialog.tsx';
import { type Action, useAction, useActions } from '../state/actions.ts';
import { useDevice } from '../state/device.ts';
import { useLayout } from '../state/layout.ts';
import { usePreferences } from '../state/preferences.ts';
import { startRun, stopRun, useIsRunning, useRun } from '../state/run.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { formatShortcut } from '../ui/shortcuts.ts';
import { Palette } from './palette.tsx';
import { useSubject } from './subject.ts';

const text = messages({
  save: ['Save', '保存'],
  unsaved: ['Unsaved', '未保存'],
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  run: ['Run', '运行'],
  runSuite: ['Run the suite', '运行套件'],
  stop: ['Stop', '停止'],
  stops: [
    (run: string, device: string) => `Stop ${run} on ${device}`,
    (run: string, device: string) => `停止 ${device} 上的 ${run}`,
  ],
  resume: ['Resume', '继续'],
  needsDevice: ['Choose a device first', '请先选择设备'],
  dark: ['Dark theme', '深色主题'],
  light: ['Light theme', '浅色主题'],
  otherLanguage: ['中文', 'English'],
});

export function TopBar(): ReactNode {
  const { isSuite } = useSubject();
  return (
    <header className="toolbar top-bar">
      <h1>
        <img src={iconUrl} alt="Playproof" width={24} height={24} />
      </h1>
      <ProjectMenu />
      <EditControls />
      <span className="grow" />
      <DevicePicker />
      <RecordButton />
      <RunControls />
      <DebugControls isSuite={isSuite} />
      {!isSuite && <RunWithParameters />}
      <HiddenPanes />
      <ConnectButton />
      <Palette />
      <PreferenceControls />
    </header>
  );
}

function EditControls(): ReactNode {
  const { name, dirty, canUndo, canRedo, save, undo, redo } = useSubject();
  const actions = [
    useAction({
      id: 'task.save',
      label: text.save,
      icon: Save,
      shortcut: 'Mod+S',
      whileTyping: true,
      disabled: !dirty,
      run: () => attempt(save()),
    }),
    useAction({
      id: 'edit.undo',
      label: text.undo,
      icon: Undo2,
      shortcut: 'Mod+Z',
      disabled: !canUndo,
      run: undo,
    }),
    useAction({
      id: 'edit.redo',
      label: text.redo,
      icon: Redo2,
      shortcut: 'Mod+Shift+Z',
      disabled: !canRedo,
      run: redo,
    }),
  ];
  if (name === null) return null;
  return (
    <>
      <span className="soft" aria-hidden>
        /
      </span>
      <span className="task-name truncate">{name}</span>
      {actions.map((action) => (
        <ActionButton key={action.id} action={action} />
      ))}
      <output className="soft">{dirty && text.unsaved}</output>
    </>
  );
}

function RunControls(): ReactNode {
  const { name, isSuite, start } = useSubject();
  const hasDevice = useDevice(({ id }) => id !== null);
  const isRunning = useIsRunning();
  // With several runs, the one that stops need not be on the device that is named beside it.
  const stopHint = useRun(({ status, timeline }) =>
    status?.running && timeline ? text.stops(status.suite ?? status.task, timeline.device) : null,
  );
  const handOff = useRun(({ timeline }) =>
    timeline?.task === name ? timeline.ending?.handoff : null,
  );

  const run = useAction({
    id: 'run.start',
    label: isSuite ? text.runSuite : text.run,
    icon: Play,
    shortcut: 'Mod+Enter',
    whileTyping: true,
    disabled: isRunning || name === null || !hasDevice,
    run: () => attempt(start()),
  });
  const stop = useAction({
    id: 'run.stop',
    label: text.stop,
    icon: Square,
    shortcut: 'Mod+.',
    whileTyping: true,
    disabled: !isRunning,
    run: () => attempt(stopRun()),
  });

  const shown: Action = isRunning ? stop : run;
  const keys = formatShortcut(shown.shortcut ?? '');
  const startHint = hasDevice ? keys : text.needsDevice;
  return (
    <>
      {handOff && !isSuite && !isRunning && (
        <Button
          icon={StepForward}
          title={handOff.instruction}
          onClick={() => attempt(startRun({ start_after: handOff.node }))}
        >
          {text.resume}
        </Button>
      )}
      <Button
        kind={isRunning ? 'danger' : 'primary'}
        icon={shown.icon}
        disabled={shown.disabled}
        title={stopHint ? `${stopHint} (${keys})` : startHint}
        onClick={shown.run}
      >
        {shown.label}
      </Button>
    </>
  );
}

/** A way back for each pane that is collapsed. */
function HiddenPanes(): ReactNode {
  const hidden = useLayout((layout) => layout.hidden);
  const { actions } = useActions();
  return Object.entries(hidden).map(([pane, isHidden]) => {
    const action = isHidden && actions.get(`view.${pane}`);
    return action && <ActionButton key={pane} action={action} />;
  });
}

function PreferenceControls(): ReactNode {
  const { theme, language } = usePreferences();
  const isDark = theme === 'dark';
  const switchTheme = useAction({
    id: 'view.theme',
    label: isDark ? text.light : text.dark,
    icon: isDark ? Sun : Moon,
    run: () => usePreferences.setState({ theme: isDark ? 'light' : 'dark' }),
  });
  const switchLanguage = useAction({
    id: 'view.language',
    label: text.otherLanguage,
    icon: Languages,
    run: () => usePreferences.setState({ language: language === 'en' ? 'zh' : 'en' }),
  });
  return (
    <>
      <ActionButton action={switchTheme} />
      <ActionButton action={switchLanguage} />
    </>
  );
}
