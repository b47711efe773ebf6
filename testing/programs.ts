import { delimiter, join } from 'node:path';
import { isFile } from '../core/base/files.ts';

/** A program on PATH. Where it is missing its tests skip, visibly, except in CI, where that fails. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const files = names.flatMap((name) => [name, `${name}.exe`]);
  const program = folders.flatMap((folder) => files.map((file) => join(folder, file))).find(isFile);
  if (program) return program;
  if (process.env.CI) throw new Error(`${names[0]} is not on PATH, and CI needs it.`);
  console.warn(`Skipping what needs ${names[0]}: it is not on PATH.`);
  return undefined;
}

/** The headless shell opens a page for half the work. */
export function findChromium(): string | undefined {
  return findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
}
