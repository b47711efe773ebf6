import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
} from 'yaml';
import { hasCode } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { LIMITS } from '../base/limits.ts';
import { entryOf } from '../base/maps.ts';
import { showValue } from '../model/json-value.ts';
import { fileProblem, type JsonPath, type Problem, type SourceDocument } from '../model/problem.ts';

export async function readYaml(file: string): Promise<SourceDocument | Problem> {
  try {
    // YAML allows a lone CR as a line break, and the library does not.
    const text = (await readText(file, LIMITS.yamlMegabytes)).replace(/\r\n?/g, '\n');
    // Text copied from a web page has no-break spaces, which would become part of a key.
    return parseYaml(file, text.replaceAll('\u00a0', ' '));
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return fileProblem(file, 'unreadable', error.message);
  }
}

function parseYaml(file: string, text: string): SourceDocument | Problem {
  const lineCounter = new LineCounter();
  const yaml = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
    // AutoPlayQA's files are YAML 1.1, where yes, no, on and off are booleans.
    version: '1.1',
    // The library compares each key with every other.
    uniqueKeys: false,
  });
  const positionOf = (offset: number): { line: number; column: number } => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };

  const fault = faultIn(yaml);
  if (fault) {
    const message = `Not valid YAML: ${fault.message}.`;
    return fileProblem(file, 'syntax', message, positionOf(fault.offset));
  }

  const nodeAt = nodeFinder(yaml);
  const locate: SourceDocument['locate'] = (path) => positionOf(nodeAt(path)?.range?.[0] ?? 0);
  try {
    // The round trip refuses an alias that contains itself.
    // The library counts the anchor itself as a use.
    const json = JSON.stringify(yaml.toJS({ maxAliasCount: LIMITS.yamlAliasUses + 1 }));
    return { file, value: JSON.parse(json), locate };
  } catch {
    const message =
      'Not valid YAML: an alias is undefined or never ends, or repeats a value more than ' +
      `${LIMITS.yamlAliasUses} times. Write the value out in place of its *alias.`;
    return fileProblem(file, 'syntax', message);
  }
}

/** Finds the value at a path, or its nearest ancestor. The library's `getIn` searches a map each time. */
function nodeFinder(yaml: Document): (path: JsonPath) => Node | undefined {
  const members = new Map<YAMLMap, Map<unknown, unknown>>();
  const childOf = (parent: unknown, step: string | number): unknown => {
    if (!isMap(parent)) return isSeq(parent) ? parent.get(step, true) : undefined;
    const index = (): Map<unknown, unknown> =>
      new Map(parent.items.map(({ key, value }) => [isScalar(key) ? key.value : key, value]));
    return entryOf(members, parent, index).get(step);
  };
  return (path) => {
    let found: Node | undefined;
    for (const step of path) {
      const child = childOf(found ?? yaml.contents, step);
      if (!isNode(child)) break;
      found = child;
    }
    return found;
  };
}

interface Fault {
  message: string;
  offset: number;
}

function faultIn(yaml: Document): Fault | undefined {
  const tooDeep = `it is nested more than ${LIMITS.nesting} levels deep. Flatten it`;
  const [error] = yaml.errors;
  if (error) {
    const message = error.code === 'RESOURCE_EXHAUSTION' ? tooDeep : error.message;
    return { message, offset: error.pos[0] };
  }

  let fault: Fault | undefined;
  let aliases = 0;
  const refuse = (node: Node, message: string): symbol => {
    fault = { message, offset: node.range?.[0] ?? 0 };
    return visit.BREAK;
  };
  visit(yaml, {
    // The library searches the whole file for each one.
    Alias: (_, alias) =>
      ++aliases > LIMITS.yamlAliasUses
        ? refuse(alias, `it has more than ${LIMITS.yamlAliasUses} aliases. Write their values out`)
        : undefined,
    Collection(_, collection, ancestors) {
      if (ancestors.filter(isCollection).length >= LIMITS.nesting)
        return refuse(collection, tooDeep);
      const repeated = isMap(collection) ? repeatedKeyIn(collection) : undefined;
      return (
        repeated &&
        refuse(repeated, `the key ${showValue(repeated.value)} stands twice. Remove one`)
      );
    },
  });
  return fault;
}

function repeatedKeyIn({ items }: YAMLMap): Scalar | undefined {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (!isScalar(key)) continue;
    if (seen.has(key.value)) return key;
    seen.add(key.value);
  }
  return undefined;
}
