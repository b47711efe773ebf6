import { distance } from 'fastest-levenshtein';

/** Comparing two words costs the product of their lengths. */
const LONGEST_WORD = 200;
const MOST_SUGGESTIONS = 50;

/** ` Did you mean "x"?` for the closest choice, or nothing where none is close. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  if (word.length > LONGEST_WORD) return '';
  const typed = word.toLowerCase();
  let closest: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const choice of choices) {
    // A unit left off, as in "timeout" for "timeout_ms", is many edits but an easy slip.
    if (choice.startsWith(`${typed}_`)) closest ??= choice;
    if (Math.abs(choice.length - word.length) >= fewestEdits) continue;
    const edits = distance(typed, choice.toLowerCase());
    if (edits < fewestEdits && edits < word.length) [closest, fewestEdits] = [choice, edits];
  }
  return closest === undefined ? '' : ` Did you mean "${closest}"?`;
}

export type Suggester = typeof didYouMean;

/** `didYouMean` for the mistakes of one file. Each costs a pass over all choices, so only the first get one. */
export function rationedSuggester(): Suggester {
  let left = MOST_SUGGESTIONS;
  return (word, choices) => (left-- > 0 ? didYouMean(word, choices) : '');
}

const MOST_LISTED = 10;

/** The first few names, and how many are left out. */
export function someOf(names: string[]): string {
  const more = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
