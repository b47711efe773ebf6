import './suites.css';
import { ListChecks, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Entry } from '../library/entry.tsx';
import { NameDialog } from '../library/name-dialog.tsx';
import { useAction } from '../state/actions.ts';
import { useProject } from '../state/project.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { messages } from '../ui/messages.ts';
import { useIsSuiteShown, useSuite } from './suite-editor.ts';
import { createSuite, deleteSuite, openSuite } from './suite-files.ts';

const text = messages({
  suites: ['Suites', '套件'],
  newSuite: ['New suite', '新建套件'],
  create: ['Create', '创建'],
  delete: ['Delete', '删除'],
  none: [
    'A suite plays several tasks after one cold start.',
    '套件在一次冷启动后依次运行多个任务。',
  ],
});

export function SuiteList(): ReactNode {
  const suites = useProject((project) => project.suites);
  const open = useSuite(({ name }) => name);
  const isShown = useIsSuiteShown();
  const [isNaming, setNaming] = useState(false);
  const newSuite = useAction({
    id: 'suite.new',
    label: text.newSuite,
    icon: Plus,
    run: () => setNaming(true),
  });

  return (
    <div className="suite-list">
      <div className="toolbar">
        <h2 className="grow">{text.suites}</h2>
        <ActionButton action={newSuite} />
      </div>
      {suites.length === 0 && <p className="soft">{text.none}</p>}
      <ul aria-label={text.suites}>
        {suites.map((name) => (
          <li key={name}>
            <Entry
              name={name}
              aria-current={isShown && name === open}
              onClick={() => attempt(openSuite(name))}
              menu={[{ label: text.delete, icon: Trash2, run: () => attempt(deleteSuite(name)) }]}
            >
              <ListChecks className="soft" aria-hidden />
              <span className="truncate">{name}</span>
            </Entry>
          </li>
        ))}
      </ul>
      {isNaming && (
        <NameDialog
          title={text.newSuite}
          verb={text.create}
          onSubmit={createSuite}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
