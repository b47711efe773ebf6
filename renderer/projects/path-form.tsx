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
  onSubmit: (path: string, signal: AbortSignal) => Promise<unknown>;
}

/** Asks for a folder on the computer that runs Playproof, which a browser cannot browse. */
export function PathForm({ label, hint, button, onSubmit }: PathFormProps): ReactNode {
  const [path, setPath] = useState('');
  const { isBusy, error, submit } = useSubmission();

  const browse = async (signal: AbortSignal): Promise<void> => {
    const chosen = await call('path.choose', { kind: 'folder' }, { signal });
    if (chosen.path) setPath(chosen.path);
  };
  return (
    <form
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
            <Button type="submit" disabled={isBusy || path.trim() === ''}>
              {button}
            </Button>
          </div>
        )}
      </Field>
    </form>
  );
}
