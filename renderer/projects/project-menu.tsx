import './projects.css';
import { ChevronDown, Folder, FolderOpen, FolderPlus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import { call, isDesktop } from '../backend/client.ts';
import { useAction } from '../state/actions.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Menu, type MenuEntry } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';
import { PathForm } from './path-form.tsx';

const text = messages({
  project: [(name: string) => `Project: ${name}`, (name: string) => `项目：${name}`],
  new: ['New project', '新建项目'],
  open: ['Open project', '打开项目'],
  folder: ['Folder', '文件夹'],
  newHint: [
    'A path, or a name for a folder beside this project. Nothing in it is overwritten.',
    '输入路径，或输入名称以在当前项目旁新建文件夹。不会覆盖任何文件。',
  ],
  openHint: [
    'A path on the computer that runs Playproof. A run in progress is stopped.',
    '运行 Playproof 的电脑上的路径。正在进行的运行会被停止。',
  ],
  newButton: ['Create', '创建'],
  openButton: ['Open', '打开'],
});

const COMMANDS = { new: 'project.init', open: 'project.open' } as const;
const LONGEST_PARENT = 32;

/** The page reloads by itself once the backend has another project open. */
export function ProjectMenu(): ReactNode {
  const [info, setInfo] = useState<OutputOf<'project.info'>>();
  const [dialog, setDialog] = useState<'new' | 'open' | null>(null);

  useEffect(() => {
    const stop = new AbortController();
    attempt(call('project.info', {}, { signal: stop.signal }).then(setInfo));
    return () => stop.abort();
  }, []);
  useEffect(() => {
    if (info) document.title = `${info.name} – Playproof`;
  }, [info]);

  const items: MenuEntry[] = [
    useAction({
      id: 'project.new',
      label: `${text.new}…`,
      icon: FolderPlus,
      run: () => setDialog('new'),
    }),
    useAction({
      id: 'project.open',
      label: `${text.open}…`,
      icon: FolderOpen,
      run: () => (isDesktop ? attempt(browseAndOpen()) : setDialog('open')),
    }),
  ];
  if (!info) return null;
  if (info.recent.length > 0) items.push('separator', ...info.recent.map(recentItem));

  return (
    <>
      <Menu items={items}>
        <Button kind="quiet" aria-label={text.project(info.name)} title={info.root}>
          <span className="truncate project-name">{info.name}</span>
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
      {dialog && (
        <Dialog title={text[dialog]} width={520} onClose={() => setDialog(null)}>
          <PathForm
            label={text.folder}
            hint={text[`${dialog}Hint`]}
            button={text[`${dialog}Button`]}
            onSubmit={async (folder, signal) => {
              await call(COMMANDS[dialog], { folder }, { signal });
              setDialog(null);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

/** The name goes first, since the end of a long label is cut off. */
function recentItem(folder: string): MenuEntry {
  const [, parent = '', name = folder] = /^(.*)[\\/]([^\\/]+)$/.exec(folder) ?? [];
  const place = parent.length > LONGEST_PARENT ? `…${parent.slice(-LONGEST_PARENT)}` : parent;
  return {
    label: place ? `${name} (${place})` : name,
    icon: Folder,
    run: () => attempt(call('project.open', { folder })),
  };
}

async function browseAndOpen(): Promise<void> {
  const { path } = await call('path.choose', { kind: 'folder' });
  if (path) await call('project.open', { folder: path });
}
