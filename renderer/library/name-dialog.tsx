import { type ReactNode, useId, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { messageOf } from '../ui/message-of.ts';
import { messages } from '../ui/messages.ts';

const text = messages({ name: ['Name', '名称'], cancel: ['Cancel', '取消'] });

interface NameDialogProps {
  title: string;
  verb: string;
  initial?: string;
  hint?: string;
  /** If it rejects, the dialog stays open and shows why. */
  onSubmit: (name: string) => Promise<void>;
  onClose: () => void;
}

export function NameDialog(props: NameDialogProps): ReactNode {
  const { title, verb, initial = '', hint, onSubmit, onClose } = props;
  const formId = useId();
  const [name, setName] = useState(initial);
  const [error, setError] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  function submit(): void {
    setBusy(true);
    onSubmit(name.trim()).then(onClose, (cause: unknown) => {
      setError(messageOf(cause));
      setBusy(false);
    });
  }

  const buttons = (
    <>
      <Button onClick={onClose}>{text.cancel}</Button>
      <Button kind="primary" type="submit" form={formId} disabled={isBusy || !name.trim()}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} buttons={buttons}>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <TextField
          label={text.name}
          hint={hint}
          error={error}
          value={name}
          onChange={(typed) => {
            setName(typed);
            setError(undefined);
          }}
        />
      </form>
    </Dialog>
  );
}
