import type { Box } from './geometry.ts';
import { type Choice, choosesAmongInstances } from './instances.ts';
import { showValue } from './json-value.ts';
import { blind, missed, type Sighting, sighted } from './sighting.ts';
import { findText, nearestText, type TextQuery } from './text-match.ts';

/** Something on screen with words to it: a line that OCR read, or a control. */
export interface Label {
  bbox: Box;
  text: string;
  /** Other names that it answers to. */
  aliases?: string[];
}

export function sightText(channel: string, query: TextQuery & Choice, labels: Label[]): Sighting {
  const textsOf = ({ text, aliases = [] }: Label): string[] => [text, ...aliases].filter(Boolean);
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

  const isFuzzy = (query.match ?? 'fuzzy') === 'fuzzy' || nearest.score > 0;
  const verdict = isFuzzy
    ? `scores ${nearest.score.toFixed(2)}, needs ${query.threshold}`
    : `is no ${query.match} match`;
  const reason = `${wanted} not found: the nearest, ${showValue(nearest.text)}, ${verdict}`;
  return missed(reason, { score: nearest.score, bbox: nearest.item.bbox });
}
