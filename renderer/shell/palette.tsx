import { Command } from 'cmdk';
import { FileText, Search, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useActions } from '../state/actions.ts';
import { goToNode } from '../state/editing.ts';
import { useEditor } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';
import { useProject } from '../state/project.ts';
import { openTask } from '../state/task-files.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Dialog } from '../ui/dialog.tsx';
import { type MenuItem, MenuItemFace } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  title: ['Search and commands', '搜索与命令'],
  placeholder: [
    'A command, a step, text that a step looks for, or a task',
    '命令、步骤、步骤要找的文字或任务',
  ],
  commands: ['Commands', '命令'],
  steps: ['Steps', '步骤'],
  tasks: ['Tasks', '任务'],
  nothing: ['Nothing matches.', '没有匹配项。'],
});

const MOST_PER_GROUP = 30;

type Choice = MenuItem & { keywords?: string };

export function Palette(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = useAction({
    id: 'palette.open',
    label: text.title,
    icon: Search,
    shortcut: 'Mod+K',
    whileTyping: true,
    run: () => setOpen(true),
  });
  return (
    <>
      <ActionButton action={open} />
      {isOpen && (
        <Dialog title={text.title} width={560} onClose={() => setOpen(false)}>
          <Choices onChosen={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

function Choices({ onChosen }: { onChosen: () => void }): ReactNode {
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const matches = ({ label, keywords = '' }: Choice): boolean =>
    words.every((word) => `${label} ${keywords}`.toLowerCase().includes(word));

  // Filtered here, because cmdk would first render every one of thousands of steps.
  return (
    <Command label={text.title} shouldFilter={false} loop>
      <Command.Input
        className="input"
        placeholder={text.placeholder}
        value={query}
        onValueChange={setQuery}
      />
      <Command.List className="palette-list">
        <Command.Empty>{text.nothing}</Command.Empty>
        {groupsOfChoices().map(([heading, choices]) => {
          const shown = choices.filter(matches).slice(0, MOST_PER_GROUP);
          return shown.length === 0 ? null : (
            <Command.Group key={heading} heading={heading}>
              {shown.map((choice) => (
                <Command.Item
                  key={choice.label}
                  className="menu-item"
                  value={`${heading} ${choice.label}`}
                  onSelect={() => {
                    onChosen();
                    // After the dialog has handed the focus back, so that a choice can take it.
                    setTimeout(choice.run);
                  }}
                >
                  <MenuItemFace {...choice} />
                </Command.Item>
              ))}
            </Command.Group>
          );
        })}
      </Command.List>
    </Command>
  );
}

function groupsOfChoices(): [heading: string, choices: Choice[]][] {
  const actions = [...useActions.getState().actions.values()];
  const steps = [...useEditor.getState().view.nodes.values()].map(({ name, label, written }) => ({
    label: `${label} ${name}`,
    icon: Workflow,
    keywords: JSON.stringify(written.recognition),
    run: () => {
      useLayout.setState({ centre: 'canvas' });
      goToNode(name);
    },
  }));
  const tasks = (useProject.getState().tasks ?? []).map((name) => ({
    label: name,
    icon: FileText,
    run: () => attempt(openTask(name)),
  }));
  return [
    [text.commands, actions.filter(({ id, disabled }) => !disabled && id !== 'palette.open')],
    [text.steps, steps],
    [text.tasks, tasks],
  ];
}
