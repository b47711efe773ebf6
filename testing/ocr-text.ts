/** Matches these words as OCR gives them: from frame to frame, it may drop any of the spaces. */
export function readAs(words: string): RegExp {
  const literal = words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replaceAll(' ', ' ?')}$`);
}
