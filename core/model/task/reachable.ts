/** The nodes that links lead to from `starts`, those included, nearest first. */
export function reachableFrom(
  starts: Iterable<string>,
  linksOf: (name: string) => string[],
): Set<string> {
  const reached = new Set(starts);
  // A Set's iterator also visits what is added meanwhile.
  for (const name of reached) {
    for (const target of linksOf(name)) reached.add(target);
  }
  return reached;
}
