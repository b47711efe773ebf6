import { PlayproofError } from '../../base/errors.ts';

/** The path from an app's data folder, in one spelling: "" for the folder itself. */
export function dataPath(written: string): string {
  const names = written.split('/').filter((name) => name !== '' && name !== '.');
  if (!written.startsWith('/') && !names.includes('..') && !/\p{Cc}/u.test(written)) {
    return names.join('/');
  }
  const message = `${JSON.stringify(written.slice(0, 200))} is no path inside the app's data folder. Write it from there, such as shared_prefs/settings.xml.`;
  throw new PlayproofError('refused', message);
}

/** "a", "a/b" and "a/b/c", for the last. */
export function stepsTo(path: string): string[] {
  const names = path.split('/').filter(Boolean);
  return names.map((_, at) => names.slice(0, at + 1).join('/'));
}

/** "a", for "a/b/c". */
export function firstStepTo(path: string): string {
  return path.replace(/\/.*/s, '');
}
