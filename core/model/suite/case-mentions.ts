import { visit } from 'jsonc-parser';
import { assign, editJson, type TextEdit } from '../edit/json-edit.ts';
import type { JsonPath } from '../problem.ts';
import { RECIPE_EXTENSION } from '../task/parse-task.ts';

interface CaseMention {
  path: JsonPath;
  /** Empty unless the case is listed by its file's name. */
  extension: string;
}

/** Where a suite lists the task. It reads as much as it can of a text with errors too. */
export function caseMentionsIn(text: string, task: string): CaseMention[] {
  const mentions: CaseMention[] = [];
  visit(text, {
    onLiteralValue(written: unknown, _offset, _length, _line, _column, pathHere) {
      const extension = ['', '.json', RECIPE_EXTENSION].find((each) => written === task + each);
      if (extension === undefined) return;
      const path = pathHere();
      if (namesCase(path)) mentions.push({ path, extension });
    },
  });
  return mentions;
}

/** Text that does not parse is left alone. */
export function renameCase(task: string, to: string): TextEdit {
  return (text) =>
    editJson(text, (suite) => {
      for (const { path, extension } of caseMentionsIn(text, task))
        assign(suite, path, to + extension);
    });
}

function namesCase([list, , field = 'task']: JsonPath): boolean {
  return (list === 'cases' || list === 'full_boot_cases') && field === 'task';
}
