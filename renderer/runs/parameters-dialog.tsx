import { SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { viewTask } from '../../core/model/edit/task-view.ts';
import { isObject, type JsonObject } from '../../core/model/json-value.ts';
import { isError } from '../../core/model/problem.ts';
import { isSecretName } from '../../core/model/task/parameters.ts';
import { useAction } from '../state/actions.ts';
import { useDevice } from '../state/device.ts';
import { useEditor } from '../state/editor.ts';
import { startRun, useIsRunning } from '../state/run.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({
  title: ['Run with other parameters', '使用其他参数运行'],
  run: ['Run', '运行'],
  cancel: ['Cancel', '取消'],
});

/** Shows only for a task that has parameters. */
export function RunWithParameters(): ReactNode {
  const params = useEditor(({ view }) => view.written?.params);
  return (
    isObject(params) && Object.keys(params).length > 0 && <ParametersButton defaults={params} />
  );
}

function ParametersButton({ defaults }: { defaults: JsonObject }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasDevice = useDevice(({ id }) => id !== null);
  const isRunning = useIsRunning();
  const action = useAction({
    id: 'run.parameters',
    label: text.title,
    icon: SlidersHorizontal,
    disabled: !hasDevice || isRunning,
    run: () => setOpen(true),
  });
  return (
    <>
      <ActionButton action={action} />
      {isOpen && <ParametersDialog defaults={defaults} onClose={() => setOpen(false)} />}
    </>
  );
}

function ParametersDialog({
  defaults,
  onClose,
}: {
  defaults: JsonObject;
  onClose: () => void;
}): ReactNode {
  const formId = useId();
  const [given, setGiven] = useState<Record<string, string>>({});
  const [fault, setFault] = useState<string>();
  const buttons = (
    <>
      <Button onClick={onClose}>{text.cancel}</Button>
      <Button kind="primary" type="submit" form={formId}>
        {text.run}
      </Button>
    </>
  );
  return (
    <Dialog title={text.title} onClose={onClose} buttons={buttons}>
      <form
        id={formId}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const found = faultWith(given);
          setFault(found);
          if (found) return;
          onClose();
          attempt(startRun({ params: given }));
        }}
      >
        {Object.entries(defaults).map(([name, fallback]) => (
          <Parameter
            key={name}
            name={name}
            fallback={fallback}
            onChange={(value) => setGiven({ ...given, [name]: value })}
          />
        ))}
        {fault && (
          <p className="tone-error" role="alert">
            {fault}
          </p>
        )}
      </form>
    </Dialog>
  );
}

/** The first error that the task would have with these values. */
function faultWith(params: Record<string, string>): string | undefined {
  return viewTask({ ...useEditor.getState(), params }).problems.find(isError)?.message;
}

interface ParameterProps {
  name: string;
  fallback: unknown;
  onChange: (value: string) => void;
}

function Parameter({ name, fallback, onChange }: ParameterProps): ReactNode {
  if (typeof fallback === 'boolean') {
    return (
      <label className="row">
        <input
          type="checkbox"
          defaultChecked={fallback}
          onChange={({ target }) => onChange(String(target.checked))}
        />
        {name}
      </label>
    );
  }
  return (
    <Field label={name}>
      {(control) => (
        <input
          {...control}
          className="input"
          type={isSecretName(name) ? 'password' : 'text'}
          autoComplete="off"
          defaultValue={String(fallback)}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
