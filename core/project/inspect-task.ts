import { parse } from 'node:path';
import { hasCode } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { JsonDocument } from '../model/json-document.ts';
import { fileProblem, type Problem } from '../model/problem.ts';
import { assembleTask } from '../model/task/assemble.ts';
import { parseTask } from '../model/task/parse-task.ts';
import { checkAgainstProject } from './check-assets.ts';
import type { ProjectAssets } from './project-assets.ts';
import type { TaskStore } from './task-store.ts';

export interface Inspection {
  /** The included files that parse, in order. */
  fragments: { file: string; text: string }[];
  /** Only those that cannot be found without the project's files. */
  problems: Problem[];
}

/** What an editor, which has a task's text but no files, cannot work out for itself. */
export async function inspectTask(
  { file, text }: { file: string; text: string },
  tasks: TaskStore,
  assets: ProjectAssets,
): Promise<Inspection> {
  const document = parseTask(file, text);
  if (Array.isArray(document)) return { fragments: [], problems: [] };

  const read = await Promise.all(tasks.includedFiles(document).map(readFragment));
  const fragments = read.filter((each) => 'document' in each);
  const assembly = assembleTask({
    name: parse(file).name,
    document,
    fragments: fragments.map((fragment) => fragment.document),
  });
  return {
    fragments: fragments.map((each) => ({ file: each.document.file, text: each.text })),
    problems: [
      ...read.filter((each) => 'severity' in each),
      ...(await checkAgainstProject(assembly, assets)),
    ],
  };
}

async function readFragment(
  file: string | Problem,
): Promise<{ document: JsonDocument; text: string } | Problem> {
  if (typeof file !== 'string') return file;
  try {
    const text = await readText(file);
    const document = JsonDocument.parse(file, text);
    return document instanceof JsonDocument ? { document, text } : document;
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return fileProblem(file, 'unreadable', error.message);
  }
}
