// Paths are the host's, which may be Windows whatever the browser runs on.

export function fileNameOf(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}

/** An included file as `includes` names it: by its path from the folder of the task. */
export function fileLabel(file: string, taskFile: string): string {
  const folder = taskFile.replace(/[^\\/]*$/, '');
  return file.startsWith(folder) ? file.slice(folder.length).replaceAll('\\', '/') : file;
}

/** Windows' "Copy as path" adds quotes. */
export function unquoted(typed: string): string {
  return typed.trim().replace(/^"(.*)"$/, '$1');
}
