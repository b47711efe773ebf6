import { type KeyboardEvent, type ReactNode, type Ref, useState } from 'react';
import { Field } from '../../ui/field.tsx';
import { messages } from '../../ui/messages.ts';
import { matchesShortcut } from '../../ui/shortcuts.ts';

const text = messages({
  empty: ['It needs a name.', '名称不能为空。'],
  taken: [
    (name: string) => `“${name}” is taken. Choose another name.`,
    (name: string) => `“${name}”已被使用，请换一个名称。`,
  ],
});

interface NameInputProps {
  label: string;
  name: string;
  isTaken: (name: string) => boolean;
  onRename: (name: string) => void;
  ref?: Ref<HTMLInputElement>;
}

/** Renames on Enter or on leaving, since the names passed through while typing may be taken. */
export function NameInput({ label, name, isTaken, onRename, ref }: NameInputProps): ReactNode {
  const [draft, setDraft] = useState<{ of: string; typed: string } | null>(null);
  if (draft && draft.of !== name) setDraft(null);
  const typed = draft?.typed ?? name;
  const wanted = typed.trim();

  let error: string | undefined;
  if (wanted === '') error = text.empty;
  else if (draft && wanted !== name && isTaken(wanted)) error = text.taken(wanted);

  const commit = (): void => {
    if (!draft || error) return;
    setDraft(null);
    if (wanted !== name) onRename(wanted);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' || matchesShortcut('Mod+S', event.nativeEvent)) commit();
    else if (event.key === 'Escape') setDraft(null);
  };

  return (
    <Field label={label} error={error}>
      {(control) => (
        <input
          {...control}
          ref={ref}
          className="input"
          autoComplete="off"
          spellCheck={false}
          data-draft={draft ? '' : undefined}
          value={typed}
          onChange={({ target }) => setDraft({ of: name, typed: target.value })}
          onBlur={commit}
          onKeyDown={onKeyDown}
        />
      )}
    </Field>
  );
}
