import { Crop, Images } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { templateNameOf } from '../../../core/model/edit/anchor-names.ts';
import { valueAt } from '../../../core/model/json-value.ts';
import { box as boxSchema } from '../../../core/model/fields.ts';
import { encloses } from '../../../core/model/geometry.ts';
import { call } from '../../backend/client.ts';
import { passesFilter } from '../../library/filter-box.tsx';
import { useEditor } from '../../state/editor.ts';
import type { MirrorAnswer } from '../../state/mirror-request.ts';
import { useTemplateUrl } from '../../templates/use-template-url.ts';
import { useTemplates } from '../../templates/use-templates.ts';
import { IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Empty } from '../../ui/empty.tsx';
import { messages } from '../../ui/messages.ts';
import { readText, showTyped } from '../format/typed-values.ts';
import { type Change, type FieldProps, type Slot, write, writeTyped } from '../slot.ts';
import { labelOf } from '../wording.ts';
import { takeFromMirror } from './from-mirror.ts';
import { Labelled } from './labelled.tsx';
import { TypedInput } from './typed-input.tsx';

const text = messages({
  choose: ['Choose a template', '选择模板'],
  capture: ['Capture a template from the mirror', '从镜像截取模板'],
  drag: ['Drag a box around the image to look for.', '拖动框选要查找的图像。'],
  search: ['Search templates', '搜索模板'],
  none: ['No such template. Capture one from the mirror.', '没有这样的模板。请从镜像截取一个。'],
  more: ['Search to see the rest.', '请搜索以查看其余模板。'],
});

/** Each thumbnail is a file to read. */
const MOST_SHOWN = 60;

export function TemplateField({ field, slot }: FieldProps): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const name = showTyped(slot.value);
  const capture = (): void =>
    takeFromMirror(slot, { wants: 'box', prompt: text.drag }, (answer) =>
      saveCapture(slot, answer),
    );
  const choose = (chosen: string): void => {
    write(slot, chosen);
    setChoosing(false);
  };
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <>
          <div className="with-buttons">
            <TypedInput
              {...control}
              value={slot.value}
              read={readText}
              onChange={(value) => writeTyped(slot, value)}
            />
            <IconButton icon={Images} label={text.choose} onClick={() => setChoosing(true)} />
            <IconButton icon={Crop} label={text.capture} onClick={capture} />
          </div>
          {name && <Thumbnail name={name} />}
          {isChoosing && (
            <Chooser current={name} onChoose={choose} onClose={() => setChoosing(false)} />
          )}
        </>
      )}
    </Labelled>
  );
}

async function saveCapture({ path }: Slot, { box, png }: MirrorAnswer): Promise<Change[]> {
  const wanted = templateNameOf(String(path[0] === 'nodes' ? path[1] : path[0]));
  const { name } = await call('template.save', { name: wanted, png: new Uint8Array(await png()) });

  // A search area that leaves out the new image could never find it.
  const roiPath = [...path.slice(0, -1), 'roi'];
  const roi = boxSchema.safeParse(valueAt(useEditor.getState().view.written, roiPath)).data;
  const changes: Change[] = [[path, name]];
  if (roi && !encloses(roi, box)) changes.push([roiPath, undefined]);
  return changes;
}

function Thumbnail({ name }: { name: string }): ReactNode {
  const url = useTemplateUrl(name);
  return <span className="template-preview">{url && <img src={url} alt="" />}</span>;
}

interface ChooserProps {
  current: string;
  onChoose: (name: string) => void;
  onClose: () => void;
}

function Chooser({ current, onChoose, onClose }: ChooserProps): ReactNode {
  const [query, setQuery] = useState('');
  const found = useTemplates().filter(({ name }) => passesFilter(name, query));
  return (
    <Dialog title={text.choose} width={600} onClose={onClose}>
      <input
        className="input"
        type="search"
        aria-label={text.search}
        placeholder={text.search}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {found.length === 0 && <Empty icon={Images} hint={text.none} />}
      <div className="template-choices">
        {found.slice(0, MOST_SHOWN).map(({ name }) => (
          <button
            key={name}
            type="button"
            title={name}
            aria-current={name === current}
            onClick={() => onChoose(name)}
          >
            <Thumbnail name={name} />
            <span className="truncate">{name}</span>
          </button>
        ))}
      </div>
      {found.length > MOST_SHOWN && <p className="soft">{text.more}</p>}
    </Dialog>
  );
}
