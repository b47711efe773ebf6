import { textsIn, valueAt } from '../json-value.ts';
import { type Complaint, error, type JsonPath } from '../problem.ts';
import { rationedSuggester, type Suggester } from '../suggest.ts';

/** Finds links to no node. It reads the data as written, so it works beside other mistakes. */
export function checkLinks(task: unknown, nodes: Map<string, unknown>): Complaint[] {
  const links = [
    ...linksAt(task, [['entry'], ['on_finding']]),
    ...linksAt(task, itemPaths(task, 'watchdogs', 'skip_to')),
    ...[...nodes].flatMap(([name, node]) =>
      linksAt(node, [...itemPaths(node, 'next'), ['on_timeout']], ['nodes', name]),
    ),
  ];

  const suggest = rationedSuggester();
  const broken = links.filter(({ target }) => !nodes.has(target));
  const unknown = broken.map(({ path, target }) => {
    const field = path.findLast((step) => typeof step === 'string');
    const remedy = suggest(target, nodes.keys()) || ' Add that node, or correct the name.';
    return error(
      'unknown-node',
      path,
      `"${field}" leads to "${target}", which is no node.${remedy}`,
    );
  });
  return [...unknown, ...[...nodes].flatMap(([name, node]) => strayCalls(name, node, suggest))];
}

function strayCalls(name: string, node: unknown, suggest: Suggester): Complaint[] {
  const next = new Set(textsIn(valueAt(node, ['next'])));
  const calls = linksAt(node, itemPaths(node, 'calls'), ['nodes', name]);
  return calls
    .filter(({ target }) => !next.has(target))
    .map(({ path, target }) => {
      const remedy = suggest(target, next) || ' Add it there, or remove it here.';
      return error(
        'unknown-node',
        path,
        `"calls" names "${target}", which is not in "next".${remedy}`,
      );
    });
}

function itemPaths(owner: unknown, list: string, ...inside: string[]): JsonPath[] {
  const items = valueAt(owner, [list]);
  return Array.isArray(items) ? items.map((_, index) => [list, index, ...inside]) : [];
}

function linksAt(
  owner: unknown,
  paths: JsonPath[],
  ownerPath: JsonPath = [],
): { path: JsonPath; target: string }[] {
  return paths.flatMap((path) => {
    const target = valueAt(owner, path);
    return typeof target === 'string' && target ? [{ path: [...ownerPath, ...path], target }] : [];
  });
}
