/** An included file as `includes` names it: by its path from the folder of the task. */
export function fileLabel(file: string, taskFile: string): string {
  const folder = taskFile.replace(/[^\\/]*$/, '');
  return file.startsWith(folder) ? file.slice(folder.length) : file;
}
