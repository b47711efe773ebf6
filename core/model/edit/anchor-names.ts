import { isWindowsDeviceName } from '../windows-names.ts';

const MAX_NAME_LENGTH = 32;

export function shorten(words: string): string {
  return Array.from(words.trim()).slice(0, MAX_NAME_LENGTH).join('').trim();
}

/** A name for the template of a thing that has these words on or beside it. */
export function templateNameOf(label: string): string {
  const stem = (
    shorten(label)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('-');
  if (stem === '') return 'image';
  return isWindowsDeviceName(stem) ? `${stem}-image` : stem;
}
