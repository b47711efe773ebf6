import { parse, type ParseError, visit } from 'jsonc-parser';
import { isObject, type JsonObject, sameJson, valueAt } from '../json-value.ts';
import type { JsonPath } from '../problem.ts';
import { assign, editJson } from './json-edit.ts';

export interface Versions {
  /** What both began from. */
  base: string;
  mine: string;
  theirs: string;
}

export interface Merge {
  text: string;
  /** The nodes and fields that both changed, each in its own way. Empty paths stand for the file. */
  conflicts: JsonPath[];
}

type Side = 'mine' | 'theirs';

/** Joins two people's changes to a task, node by node. Where they clash, `winner` has its way. */
export function mergeEdits(texts: Versions, winner: Side): Merge {
  if (texts.mine === texts.base || texts.mine === texts.theirs)
    return { text: texts.theirs, conflicts: [] };
  if (texts.theirs === texts.base) return { text: texts.mine, conflicts: [] };

  const [base, mine, theirs] = [texts.base, texts.mine, texts.theirs].map(dataOf);
  if (!base || !mine || !theirs) return { text: texts[winner], conflicts: [[]] };

  // The merge is written into one side's text, so the other side's new comments would be lost.
  const commented = (['mine', 'theirs'] as const).filter(
    (side) => !sameJson(commentsIn(texts[side]), commentsIn(texts.base)),
  );
  const conflicts: JsonPath[] = commented.length === 2 ? [[]] : [];
  const carrier = commented.length === 2 ? winner : (commented[0] ?? 'theirs');

  const text = editJson(texts[carrier], (merged) => {
    for (const path of unitsOf([base, mine, theirs])) {
      const was = valueAt(base, path);
      const now = { mine: valueAt(mine, path), theirs: valueAt(theirs, path) };
      const changed = (['mine', 'theirs'] as const).filter((side) => !sameJson(now[side], was));
      if (changed.length === 2 && !sameJson(now.mine, now.theirs)) conflicts.push(path);
      const side = changed.length === 2 ? winner : changed[0];
      if (side) assign(merged, path, now[side]);
    }
  });
  return { text, conflicts };
}

/** The parts that merge as wholes: each node, and each other field of the task. */
function unitsOf(tasks: JsonObject[]): JsonPath[] {
  const fields = new Set(tasks.flatMap((task) => Object.keys(task)));
  const nodes = new Set(tasks.flatMap(({ nodes: own }) => (isObject(own) ? Object.keys(own) : [])));
  fields.delete('nodes');
  return [...[...fields].map((field) => [field]), ...[...nodes].map((name) => ['nodes', name])];
}

function dataOf(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 && isObject(value) ? value : undefined;
}

/** Each with the key that follows it, so that renaming a commented node counts as a change. */
function commentsIn(text: string): string[] {
  const comments: string[] = [];
  let unplaced: string[] = [];
  visit(text, {
    onComment: (offset, length) => void unplaced.push(text.slice(offset, offset + length)),
    onObjectProperty: (key, _offset, _length, _line, _column, pathOf) => {
      const owner = [...pathOf(), key].slice(0, 2).join('.');
      comments.push(...unplaced.map((comment) => `${owner} ${comment}`));
      unplaced = [];
    },
  });
  return [...comments, ...unplaced];
}
