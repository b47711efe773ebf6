import { Undo2 } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { textsIn, valueAt } from '../../../core/model/json-value.ts';
import { formatPath } from '../../../core/model/problem.ts';
import { goToNode } from '../../state/editing.ts';
import { useEditor } from '../../state/editor.ts';
import { IconButton } from '../../ui/button.tsx';
import { messages } from '../../ui/messages.ts';
import { readText, showTyped } from '../format/typed-values.ts';
import { type FieldProps, itemsIn, problemsBeside, slotAt, write, writeAll } from '../slot.ts';
import { hintOf, labelOf, placeholderOf } from '../wording.ts';
import { ItemButtons } from './item-buttons.tsx';
import { Labelled, ProblemNotes } from './labelled.tsx';

const text = messages({
  none: ['None', '无'],
  add: ['Add a next step', '添加后续步骤'],
  call: [
    (name: string) => `Come back here after ${name} and its steps`,
    (name: string) => `执行完${name}及其后续步骤后返回此处`,
  ],
  ends: ['With no next step, the run ends here.', '没有后续步骤时，运行在此结束。'],
});

/** In a task with more nodes, a list is filled only once it is used, to keep selecting quick. */
const MOST_LISTED_AT_ONCE = 200;

interface NodeSelectProps extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: string;
  /** The words for no node. */
  blank: string;
  without?: string[];
  onChange: (name: string) => void;
}

function NodeSelect({ value, blank, without = [], onChange, ...rest }: NodeSelectProps): ReactNode {
  const [isInUse, setInUse] = useState(false);
  const names = useEditor(
    useShallow(({ view: { nodes } }) =>
      isInUse || nodes.size <= MOST_LISTED_AT_ONCE ? [...nodes.keys()] : [],
    ),
  );
  const listed = value === '' || names.includes(value) ? names : [value, ...names];
  return (
    <select
      {...rest}
      className="input"
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onPointerDown={() => setInUse(true)}
      onFocus={() => setInUse(true)}
      onBlur={() => setInUse(false)}
    >
      <option value="">{blank}</option>
      {listed
        .filter((name) => !without.includes(name))
        .map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
    </select>
  );
}

export function LinkField({ field, slot }: FieldProps): ReactNode {
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <NodeSelect
          {...control}
          value={showTyped(slot.value)}
          blank={placeholderOf(field) || text.none}
          onChange={(name) => write(slot, readText(name))}
        />
      )}
    </Labelled>
  );
}

export function NextField({ field, slot }: FieldProps): ReactNode {
  const callsPath = [...slot.path.slice(0, -1), 'calls'];
  const calls = textsIn(useEditor(({ view }) => valueAt(view.written, callsPath)));
  const toggleCall = (name: string): void => {
    const now = calls.includes(name) ? calls.filter((each) => each !== name) : [...calls, name];
    writeAll([[callsPath, now.length > 0 ? now : undefined]]);
  };
  const names = itemsIn(slot).map(showTyped);
  const label = labelOf(field);
  return (
    <div className="field" data-path={formatPath(slot.path)}>
      {names.length !== 1 && <p>{names.length > 0 ? hintOf(field) : text.ends}</p>}
      <ol className="next-steps" aria-label={label}>
        {names.map((name, index) => (
          // Keyed by name, so that the focus moves with the step.
          <li key={names.indexOf(name) === index ? `name ${name}` : index}>
            <div className="with-buttons">
              <span className="count">{index + 1}</span>
              <button
                type="button"
                className="link truncate grow"
                title={name}
                onClick={() => goToNode(name)}
              >
                {name}
              </button>
              <IconButton
                icon={Undo2}
                label={text.call(name)}
                aria-pressed={calls.includes(name)}
                onClick={() => toggleCall(name)}
              />
              <ItemButtons list={slot} index={index} name={name} />
            </div>
            <ProblemNotes problems={slotAt(slot, index).problems} />
          </li>
        ))}
      </ol>
      <NodeSelect
        aria-label={text.add}
        value=""
        blank={`${text.add}…`}
        without={names}
        onChange={(name) => write(slot, [...itemsIn(slot), name])}
      />
      <ProblemNotes problems={problemsBeside(slot, [...names.keys()])} label={label} />
    </div>
  );
}
