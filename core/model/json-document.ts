import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { LIMITS } from '../base/limits.ts';
import { nestsDeeperThan, showValue } from './json-value.ts';
import { fileProblem, type JsonPath, type Problem, type SourceDocument } from './problem.ts';

const SYNTAX_ADVICE: Record<string, string> = {
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is text after the end. Look for an extra } above',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a string has no closing quote',
  InvalidEscapeCharacter: 'a backslash in a string must be written \\\\',
  InvalidCharacter: 'a tab or line break in a string must be written \\t or \\n',
};

const TOO_DEEP = `This is nested more than ${LIMITS.nesting} levels deep. Look for brackets that are never closed, or flatten it.`;

/** JSON as people save it, with comments and trailing commas. */
export class JsonDocument implements SourceDocument {
  readonly value: unknown;
  readonly #members = new Map<Node, Map<string, Node>>();

  private constructor(
    readonly file: string,
    private readonly root: Node,
    private readonly lineStarts: number[],
  ) {
    this.value = getNodeValue(root);
  }

  static parse(file: string, text: string): JsonDocument | Problem {
    const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), endOfMatch)];
    const errors: ParseError[] = [];
    const tooDeep = (): Problem =>
      fileProblem(file, 'syntax', TOO_DEEP, positionOf(offsetTooDeep(text), lineStarts));
    try {
      const root = parseTree(text, errors, { allowTrailingComma: true });
      if (root && errors.length === 0) {
        const document = new JsonDocument(file, root, lineStarts);
        return nestsDeeperThan(LIMITS.nesting, document.value) ? tooDeep() : document;
      }
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      return tooDeep();
    }

    // Later errors are echoes of the first.
    const [first] = errors;
    if (!first || text.trim() === '') return fileProblem(file, 'syntax', 'The file is empty.');
    const advice = adviceOn(first, text);
    const position = positionOf(first.offset, lineStarts);
    return fileProblem(file, 'syntax', `Not valid JSON: ${advice}.`, position);
  }

  locate(path: JsonPath): { line: number; column: number } {
    const { node } = this.#descend(path);
    const start = node.parent?.type === 'property' ? node.parent : node;
    return positionOf(start.offset, this.lineStarts);
  }

  /** An object's keys as written, repeats included. JavaScript would move "1" to the front. */
  keysAt(path: JsonPath): string[] {
    const { node, found } = this.#descend(path);
    return found && node.type === 'object' ? (node.children ?? []).map(keyOf) : [];
  }

  #descend(path: JsonPath): { node: Node; found: boolean } {
    let node = this.root;
    for (const step of path) {
      const child = typeof step === 'number' ? node.children?.[step] : this.#member(node, step);
      if (!child) return { node, found: false };
      node = child;
    }
    return { node, found: true };
  }

  #member(object: Node, key: string): Node | undefined {
    if (object.type !== 'object') return undefined;
    let members = this.#members.get(object);
    if (!members) {
      members = new Map(object.children?.map((property) => [keyOf(property), property]));
      this.#members.set(object, members);
    }
    return members.get(key)?.children?.[1];
  }
}

function adviceOn({ error, offset, length }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  if (code !== 'InvalidSymbol') return SYNTAX_ADVICE[code] ?? 'unexpected text';
  const found = text.slice(offset, offset + length);
  if (/^\s/.test(found)) return 'this is a no-break or wide space. Type a plain one instead';
  return `unexpected ${showValue(found)}. Use plain punctuation, and straight double quotes around text`;
}

/** Where the first bracket too many opens. Unlike the parser, the scanner does not recurse. */
function offsetTooDeep(text: string): number {
  const scanner = createScanner(text, true);
  for (let depth = 0; depth <= LIMITS.nesting && scanner.getPosition() < text.length;) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if (first === '[' || first === '{') depth++;
    if (first === ']' || first === '}') depth--;
  }
  return scanner.getTokenOffset();
}

function keyOf(property: Node): string {
  return String(property.children?.[0]?.value);
}

function endOfMatch(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

function positionOf(offset: number, lineStarts: number[]): { line: number; column: number } {
  let low = 0;
  let high = lineStarts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (lineStarts[low] ?? 0) + 1 };
}
