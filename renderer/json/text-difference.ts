export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** The one stretch of `before` to replace so that it becomes `after`. */
export function differenceOf(before: string, after: string): Replacement {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  // An editor has no place inside a surrogate pair or a CRLF.
  if (/[\r\uD800-\uDBFF]/.test(before.charAt(start - 1))) start--;
  if (tail > 0 && /[\n\uDC00-\uDFFF]/.test(before.charAt(before.length - tail))) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
