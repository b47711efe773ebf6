import { PlayproofError } from '../../base/errors.ts';
import { type JsonObject, textIn, valueAt } from '../../model/json-value.ts';
import { didYouMean, someOf } from '../../model/suggest.ts';

/** A pipeline declares no entry. Without one given, it is the first node that no other mentions. */
export function chooseEntry(nodes: Map<string, JsonObject>, given: string | undefined): string {
  if (given !== undefined && nodes.has(given)) return given;
  const links = [...nodes.values()].flatMap(({ next, on_error, interrupt }) =>
    [next, on_error, interrupt].flat(),
  );
  const mentioned = new Set(
    links.map((link) => textIn(valueAt(link, ['name']) ?? link).replace(/^(\[\w+\])+/, '')),
  );
  const roots = [...nodes.keys()].filter((name) => !mentioned.has(name));
  const [entry] = [...roots, ...nodes.keys()];
  if (given === undefined && entry !== undefined) return entry;

  const remedy =
    didYouMean(given ?? '', nodes.keys()) ||
    (roots.length > 0 ? ` It could begin at: ${someOf(roots)}.` : '');
  throw new PlayproofError(
    'bad-argument',
    `The pipeline has no node${given === undefined ? 's' : ` "${given}"`}.${remedy}`,
  );
}
