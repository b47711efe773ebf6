import { FolderSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, isDesktop } from '../backend/client.ts';
import { useSubmission } from '../backend/use-submission.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Field } from '../ui/field.tsx';
import { messages } from '../ui/messages.ts';

const text = messages({ browse: ['Browse', '浏览'] });

interface PathFormProps {
  label: string;
  hint: string;
  button: string;
  /** Further fields. They follow the path, and the button then follows them. */
  children?: ReactNode;
  onSubmit: (path: string, signal: AbortSignal) => Promise<unknown>;
}

/** Asks for a folder on the computer that runs Playproof, which a browser cannot browse. */
export function PathForm({ label, hint, button, children, onSubmit }: PathFormProps): ReactNode {
  const [path, setPath] = useState('');
  const { isBusy, error, submit } = useSubmission();

  const browse = async (signal: AbortSignal): Promise<void> => {
    const chosen = await call('path.choose', { kind: 'folder' }, { signal });
    if (chosen.path) setPath(chosen.path);
  };
  const submitButton = (
    <Button
      kind={children ? 'primary' : undefined}
      type="submit"
      disabled={isBusy || path.trim() === ''}
    >
      {button}
    </Button>
  );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit((signal) => onSubmit(path, signal));
      }}
    >
      <Field label={label} hint={hint} error={error}>
        {(control) => (
          <div className="row">
            <input
              {...control}
              className="input"
              spellCheck={false}
              value={path}
              onChange={(event) => setPath(event.target.value)}
            />
            {isDesktop && (
              <IconButton icon={FolderSearch} label={text.browse} onClick={() => submit(browse)} />
            )}
            {!children && submitButton}
          </div>
        )}
      </Field>
      {children}
      {children && <div className="row dialog-buttons">{submitButton}</div>}
    </form>
  );
}
