import type { Box } from './geometry.ts';
import { type Choice, choosesAmongInstances } from './instances.ts';
import { showValue } from './json-value.ts';
import { blind, missed, type Sighting, sighted } from './sighting.ts';
import {
  findText,
  nearestText,
  numbersAgree,
  type TextMatch,
  type TextQuery,
} from './text-match.ts';

/** Something on screen with words to it: a line that OCR read, or a control. */
export interface Label {
  bbox: Box;
  text: string;
  /** Other names that it answers to. */
  aliases?: string[];
}

export function sightText(channel: string, query: TextQuery & Choice, labels: Label[]): Sighting {
  const textsOf = ({ text, aliases = [] }: Label): string[] =>
    [text, ...aliases, channel === 'ocr' ? otherReading(text) : ''].filter(Boolean);
  const instances = findText(query, labels, textsOf).map(({ item, score }) => ({
    bbox: item.bbox,
    text: item.text,
    score,
  }));
  // Unless the task chooses, an equal text ends the search, and the rest may not have been read.
  const equal = choosesAmongInstances(query) ? [] : instances.filter(({ score }) => score === 1);
  if (instances.length > 0) return sighted(channel, equal.length > 0 ? equal : instances, query);

  const wanted = `text ${showValue(query.expected)}`;
  const nearest = nearestText(query, labels, textsOf);
  if (channel === 'ui_text' && !labels.some((label) => label.text)) {
    return blind(`${wanted} not found: no control has any text. In a game, use "ocr"`);
  }
  if (!nearest) return missed(`${wanted} not found: the area searched has no text`);

  const verdict = whyNot(query, nearest);
  const reason = `${wanted} not found: the nearest, ${showValue(nearest.text)}, ${verdict}`;
  return missed(
    reason,
    { score: nearest.score, bbox: nearest.item.bbox },
    { text: nearest.item.text },
  );
}

/** OCR mixes up O and 0, as in "Zo0m" and "1O0". Empty where there is no such doubt. */
function otherReading(text: string): string {
  const other = text
    .replace(/(?<=[a-z])0+(?=[a-z])/gi, (zeros) => 'o'.repeat(zeros.length))
    .replace(/(?<=\d)o+(?=\d)/gi, (letters) => '0'.repeat(letters.length));
  return other === text ? '' : other;
}

function whyNot(
  { expected, match = 'fuzzy', threshold }: TextQuery,
  nearest: TextMatch<Label>,
): string {
  if (match !== 'regex' && !numbersAgree(expected, nearest.text)) return 'lacks that number';
  if (match === 'fuzzy' || nearest.score > 0) {
    return `scores ${nearest.score.toFixed(2)}, needs ${threshold}`;
  }
  const words = {
    exact: 'is no exact match',
    contains: 'does not contain it',
    regex: 'does not fit the pattern',
  };
  return words[match];
}
