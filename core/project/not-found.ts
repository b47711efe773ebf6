import { isFolder } from '../base/files.ts';

/** For a folder without tasks, which is most often not the project at all. */
export const WRONG_FOLDER_REMEDY = `Run this in the project's folder, name that with --project, or make one with "playproof init".`;

export function noFileAt(path: string): string {
  return isFolder(path)
    ? `${path} is a folder, not a file. To work on a project, name it with --project.`
    : `There is no file ${path}. Check the path.`;
}
