import { type ReactNode, useState } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import { call } from '../backend/client.ts';
import { goToTask } from '../library/go-to-task.ts';
import { unquoted } from '../library/paths.ts';
import { PathForm } from '../projects/path-form.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { CheckRow } from '../ui/check-row.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  title: ['Import a MaaFramework pipeline', '导入 MaaFramework 流水线'],
  entry: ['First node', '起始节点'],
  entryHint: ['Empty: the first that no other leads to.', '留空则取第一个没有前驱的节点。'],
  name: ['Task name', '任务名称'],
  nameHint: ['Empty: the name of the first node.', '留空则以起始节点命名。'],
  upright: ['The game is held upright (720×1280)', '竖屏游戏（720×1280）'],
  path: ['Folder or file', '文件夹或文件'],
  pathHint: ['The folder that holds pipeline/ and image/.', '包含 pipeline/ 和 image/ 的文件夹。'],
  import: ['Import', '导入'],
  done: [
    (nodes: number, templates: number) =>
      `Imported ${nodes} ${nodes === 1 ? 'step' : 'steps'} and ${templates} ${templates === 1 ? 'template' : 'templates'}.`,
    (nodes: number, templates: number) => `已导入 ${nodes} 个步骤和 ${templates} 个模板。`,
  ],
  notes: ['These could not be carried over as they were:', '以下内容未能原样导入：'],
  open: ['Open the task', '打开任务'],
});

const UPRIGHT: [number, number] = [720, 1280];

type Imported = OutputOf<'task.import'>;

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [entry, setEntry] = useState('');
  const [name, setName] = useState('');
  const [isUpright, setUpright] = useState(false);
  const [imported, setImported] = useState<Imported>();
  if (imported) return <Outcome imported={imported} onClose={onClose} />;

  const submit = async (path: string, signal: AbortSignal): Promise<void> => {
    const input = {
      files: [unquoted(path)],
      entry: entry.trim() || undefined,
      name: name.trim() || undefined,
      screen: isUpright ? UPRIGHT : undefined,
    };
    setImported(await call('task.import', input, { signal }));
  };
  return (
    <Dialog title={text.title} width={520} onClose={onClose}>
      <PathForm label={text.path} hint={text.pathHint} button={text.import} onSubmit={submit}>
        <TextField label={text.entry} hint={text.entryHint} value={entry} onChange={setEntry} />
        <TextField label={text.name} hint={text.nameHint} value={name} onChange={setName} />
        <CheckRow checked={isUpright} onChange={setUpright}>
          {text.upright}
        </CheckRow>
      </PathForm>
    </Dialog>
  );
}

function Outcome({ imported, onClose }: { imported: Imported; onClose: () => void }): ReactNode {
  const { name, nodes, templates, notes } = imported;
  const open = (node: string | null = null): void => attempt(goToTask(name, node).then(onClose));
  const byNode = new Map<string, Imported['notes']>();
  for (const note of notes) {
    const own = byNode.get(note.node) ?? [];
    own.push(note);
    byNode.set(note.node, own);
  }
  const buttons = (
    <Button kind="primary" onClick={() => open()}>
      {text.open}
    </Button>
  );
  return (
    <Dialog title={text.title} width={620} onClose={onClose} buttons={buttons}>
      <p>
        {text.done(nodes, templates)} {notes.length > 0 && text.notes}
      </p>
      <ul className="import-notes">
        {[...byNode].map(([node, own]) => (
          <li key={node}>
            <Button onClick={() => open(node)}>{node}</Button>
            {own.map(({ field, message }, index) => (
              <p key={index} className="entry-note">
                <code>{field}</code> {message}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
