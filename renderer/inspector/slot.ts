import { editJson } from '../../core/model/edit/json-edit.ts';
import { valueAt } from '../../core/model/json-value.ts';
import { formatPath, type JsonPath, type Problem } from '../../core/model/problem.ts';
import { edit } from '../state/editing.ts';
import type { FormField } from './format/fields.ts';
import { setField } from './format/set-field.ts';

/** A place in the task: what is written there, and what is wrong there or further in. */
export interface Slot {
  path: JsonPath;
  value: unknown;
  problems: Problem[];
  /** Changes the file, where that is not the open task. */
  edit?: typeof edit;
}

export interface FieldProps {
  field: FormField;
  slot: Slot;
}

export function slotAt({ path, value, problems, ...file }: Slot, step: string | number): Slot {
  const inner = [...path, step];
  const outer = formatPath(inner);
  return {
    ...file,
    path: inner,
    value: valueAt(value, [step]),
    problems: problems.filter((problem) => isWithin(problem.path, outer)),
  };
}

/** Both are paths as a problem gives them. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);
}

/** The problems that none of these inner places will show. */
export function problemsBeside(slot: Slot, steps: (string | number)[]): Problem[] {
  const shown = new Set(steps.flatMap((step) => slotAt(slot, step).problems));
  return slot.problems.filter((problem) => !shown.has(problem));
}

export function isSet({ value }: Slot): boolean {
  return value !== undefined && value !== null;
}

export function itemsIn({ value }: Slot): unknown[] {
  return Array.isArray(value) ? value : [];
}

export type Change = [path: JsonPath, value: unknown];

/** Makes the changes as one step to undo. Undefined removes a field. */
export function writeAll(changes: Change[], burst?: string, editFile = edit): void {
  const apply = (text: string): string =>
    editJson(text, (task) => {
      for (const [path, value] of changes) setField(task, path, value);
    });
  editFile(apply, { burst });
}

export function write(slot: Slot, value: unknown): void {
  writeAll([[slot.path, value]], undefined, slot.edit);
}

/** As `write`, but keystrokes in quick succession undo as one. */
export function writeTyped(slot: Slot, value: unknown): void {
  writeAll([[slot.path, value]], JSON.stringify(slot.path), slot.edit);
}
