import { SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { isObject, type JsonObject } from '../../core/model/json-value.ts';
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
        className="fields"
        onSubmit={(event) => {
          event.preventDefault();
          onClose();
          attempt(startRun(undefined, given));
        }}
      >
        {Object.entries(defaults).map(([name, fallback]) => (
          <Field key={name} label={name}>
            {(control) => (
              <input
                {...control}
                className="input"
                type={isSecretName(name) ? 'password' : 'text'}
                autoComplete="off"
                defaultValue={String(fallback)}
                onChange={({ target }) => setGiven({ ...given, [name]: target.value })}
              />
            )}
          </Field>
        ))}
      </form>
    </Dialog>
  );
}
