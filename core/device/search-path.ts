import { delimiter } from 'node:path';

/** The folders on PATH. On Windows an entry may stand in quotes. */
export function foldersOnPath(env = process.env): string[] {
  const entries = (env.PATH ?? '').split(delimiter);
  return entries.map(unquoted).filter(Boolean);
}

/** cmd keeps the quotes of `set NAME="C:\Program Files"` in the value. */
export function unquoted(path: string): string {
  return path.replace(/^"(.*)"$/s, '$1');
}
