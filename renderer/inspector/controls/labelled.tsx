import { type ReactNode, useId } from 'react';
import { formatPath, isError, type Problem } from '../../../core/model/problem.ts';
import type { ControlProps } from '../../ui/field.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import type { Slot } from '../slot.ts';

/** A message opens with its field's key, which a form knows by a label. */
const LEADING_KEY = /^"[\w.[\]]+" (?=must|is |leads|cannot)/;

interface NotesProps {
  id?: string;
  problems: Problem[];
  /** The label of the field that the problems are about. */
  label?: string;
}

export function ProblemNotes({ id, problems, label }: NotesProps): ReactNode {
  if (problems.length === 0) return null;
  const worded = problems.map(({ severity, message }) => {
    const text = label ? message.replace(LEADING_KEY, () => `“${label}” `) : message;
    return [text, severity] as const;
  });
  return (
    <div id={id} className="problem-notes">
      {[...new Map(worded)].map(([text, severity]) => (
        <p key={text} className={`tone-${severity}`}>
          <SeverityIcon severity={severity} />
          <span>{text}</span>
        </p>
      ))}
    </div>
  );
}

interface LabelledProps {
  label: string;
  hint?: string;
  slot: Slot;
  /** The control stands before its label, as a checkbox does. */
  inline?: boolean;
  children: (control: ControlProps) => ReactNode;
}

/** One control, with its label and its problems. */
export function Labelled({ label, hint, slot, inline, children }: LabelledProps): ReactNode {
  const id = useId();
  const notesId = `${id}-notes`;
  const hasProblems = slot.problems.length > 0;
  const control = children({
    id,
    'aria-describedby': hasProblems || hint ? notesId : undefined,
    'aria-invalid': slot.problems.some(isError),
  });
  return (
    <div className="field" data-path={formatPath(slot.path)}>
      {inline ? (
        <div className="row">
          {control}
          <label htmlFor={id}>{label}</label>
        </div>
      ) : (
        <>
          <label htmlFor={id}>{label}</label>
          {control}
        </>
      )}
      {hint && !hasProblems && <p id={notesId}>{hint}</p>}
      <ProblemNotes id={notesId} problems={slot.problems} label={label} />
    </div>
  );
}
