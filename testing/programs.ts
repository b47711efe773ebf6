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

/** Windows and macOS do not put browsers on PATH. */
const INSTALLED_BROWSERS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  String.raw`C:\Program Files\Google\Chrome\Application\chrome.exe`,
  String.raw`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
];

/** The headless shell opens a page for half the work. */
export function findChromium(): string | undefined {
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return INSTALLED_BROWSERS.find(isFile) ?? findProgram(...names);
}
