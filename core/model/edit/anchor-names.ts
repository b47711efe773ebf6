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
  // Windows keeps some short names, such as "aux" and "com1", for devices.
  return /^(|con|prn|aux|nul|com\d|lpt\d)$/.test(stem) ? `${stem}-image`.replace(/^-/, '') : stem;
}
