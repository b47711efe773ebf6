import { assign, editJson, type TextEdit } from '../../core/model/edit/json-edit.ts';
import { isObject, type JsonObject, textsIn, valueAt } from '../../core/model/json-value.ts';

// A case is written as its task's bare name for as long as it has nothing else to say.

export function taskOf(listed: unknown): string {
  return textsIn([listed, valueAt(listed, ['task'])])[0] ?? '';
}

export function setCaseTask(index: number, task: string): TextEdit {
  return editCase(index, (listed) => (listed.task = task));
}

/** Undefined removes it. */
export function setCaseParam(index: number, name: string, value: unknown): TextEdit {
  return editCase(index, (listed) => {
    assign(listed, ['params', name], value);
    if (Object.keys(listed.params ?? {}).length === 0) delete listed.params;
  });
}

export function setFullBoot(task: string, isOn: boolean): TextEdit {
  return editFullBoots((names) => [
    ...names.filter((name) => name !== task),
    ...(isOn ? [task] : []),
  ]);
}

/** After a change to the cases: a task that is no longer listed cannot be a full-boot case. */
export const pruneFullBoots: TextEdit = editFullBoots((names, { cases }) => {
  const listed = Array.isArray(cases) ? cases.map(taskOf) : [];
  return names.filter((name) => listed.includes(name));
});

function editCase(index: number, change: (listed: JsonObject) => void): TextEdit {
  return (text) =>
    editJson(text, (suite) => {
      const written = valueAt(suite, ['cases', index]);
      const listed = isObject(written) ? written : { task: written };
      change(listed);
      assign(suite, ['cases', index], Object.keys(listed).join() === 'task' ? listed.task : listed);
    });
}

function editFullBoots(change: (names: string[], suite: JsonObject) => string[]): TextEdit {
  return (text) =>
    editJson(text, (suite) => {
      const before = textsIn(suite.full_boot_cases);
      const after = change(before, suite);
      if (after.length + before.length === 0) return;
      assign(suite, ['full_boot_cases'], after.length > 0 ? after : undefined);
    });
}
