import fc from 'fast-check';
import { type Node, type NodeType, parseTree } from 'jsonc-parser';

// Input is held as Latin-1 text, a character a byte, so the same edits serve binary formats.

/** Numbers that are taken modulo whatever there is to choose from. */
export type Choices = [where: number, what: number, howMuch: number];
type Mutation = (text: string, choices: Choices, words: string[]) => string;

/** Unlike `fc.nat`, it does not favour small numbers, which would all mean the start of a text. */
export const choice = fc.noBias(fc.nat());
export const choices: fc.Arbitrary<Choices> = fc.tuple(choice, choice, choice);

export function pick<Item>(items: readonly Item[], index: number): Item | undefined {
  return items[index % items.length];
}

export function tokensOf(text: string): string[] {
  return text.match(/[\w\x80-\xff]+| +|[^]/g) ?? [];
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

function bytesOf(text: string): string {
  return Buffer.from(text).toString('latin1');
}

const INHERITED = ['__proto__', 'constructor', 'toString'];
const NUMBERS = ['0', '-1', '0.5', '4294967296', '9007199254740993', '1e999', '9'.repeat(400)];
const ODD_TOKENS = [
  ...INHERITED,
  ...NUMBERS,
  ...Array.from('\0\r\n\t\u2028\ufeff"\'\\[]{}<>(),:#*&!勇💥'),
  ...'${x} .. /* &#x110000; null'.split(' '),
].map(bytesOf);
/** Big-endian and little-endian lengths, and H.264's start code. */
const ODD_BYTES = ['\0\0\0\0', '\xff\xff\xff\xff', '\x7f\xff\xff\xff', '\x01\0\0\0', '\0\0\x01'];
const ODD_VALUES = [
  ...NUMBERS,
  ...[...INHERITED, '', ' ', '\0', '\ud800', '../..', '${x}', '(', '+275760-09-13'].map((text) =>
    JSON.stringify(text),
  ),
  ...'null true [] {} [null] [[]] {"toString":1} {"__proto__":{"a":1}}'.split(' '),
];

function replaced(text: string, from: number, length: number, insert: string): string {
  return text.slice(0, from) + insert + text.slice(from + length);
}

/** Replaces one of the pieces of a text. */
function inPieces(
  split: (text: string) => string[],
  change: (piece: string, other: string, word: string) => string,
): Mutation {
  return (text, [where, what, howMuch], words) => {
    const pieces = split(text);
    const word = pick(howMuch % 2 ? words : ODD_TOKENS, what) ?? '';
    const edit = (piece: string, index: number): string =>
      index === where % pieces.length ? change(piece, pick(pieces, what) ?? '', word) : piece;
    return pieces.map(edit).join('');
  };
}

/** The values of a text in JSON or JSON Lines, each with its place. It finds none in other text. */
export function valuesIn(text: string): Node[] {
  const nodes = [parseTree(`[${text}]`)].filter((root) => root !== undefined);
  for (const node of nodes) nodes.push(...(node.children ?? []));
  const values = nodes.slice(1).map((node) => ({ ...node, offset: node.offset - 1 }));
  return /^\s*\{/.test(text) ? values : [];
}

/** Replaces a key, a value or a member, and leaves the syntax whole. */
function inJson(
  change: (node: Node, source: string, other: string, odd: string) => string,
  types?: NodeType[],
): Mutation {
  return (text, [where, what]) => {
    const nodes = valuesIn(text).filter(({ type }) => types?.includes(type) ?? true);
    const node = pick(nodes, where);
    if (!node) return text;
    const sourceOf = ({ offset, length }: Node): string => text.slice(offset, offset + length);
    const sameKind = nodes.filter(({ type }) => type === node.type);
    const other = sourceOf(pick(sameKind, what) ?? node);
    const insert = change(node, sourceOf(node), other, pick(ODD_VALUES, what) ?? '');
    return replaced(text, node.offset, node.length, insert);
  };
}

function keyOf(member: Node): string {
  return JSON.stringify(member.children?.[0]?.value ?? '');
}

const OF_ANY_TEXT: Record<string, Mutation> = {
  setByte: (text, [where, what]) =>
    replaced(text, where % (text.length + 1), 1, String.fromCharCode(what % 256)),
  setBytes: (text, [where, what]) =>
    replaced(text, where % (text.length + 1), 4, pick(ODD_BYTES, what) ?? ''),
  dropBytes: (text, [where, , howMuch]) =>
    replaced(text, where % (text.length + 1), 1 + (howMuch % 16), ''),
  cutShort: (text, [where]) => text.slice(0, where % (text.length + 1)),
  setToken: inPieces(tokensOf, (_token, _other, word) => word),
  addToken: inPieces(tokensOf, (token, _other, word) => token + word),
  moveToken: inPieces(tokensOf, (_token, other) => other),
  dropLine: inPieces(linesOf, () => ''),
  copyLine: inPieces(linesOf, (line, other) => line + other),
};

const OF_JSON: Record<string, Mutation> = {
  setValue: inJson((node, _source, _other, odd) =>
    node.type === 'property' ? `${keyOf(node)}:${odd}` : odd,
  ),
  editText: inJson(
    (_node, source, _other, odd) =>
      source.slice(0, -1) + (odd.startsWith('"') ? odd : JSON.stringify(odd)).slice(1),
    ['string'],
  ),
  setNumber: inJson(
    (_node, _source, other, odd) => (NUMBERS.includes(odd) ? odd : `${other}0`),
    ['number'],
  ),
  moveValue: inJson((_node, _source, other) => other),
  addMember: inJson((_node, source, other) => `${source},${other}`, ['property']),
  wrapValue: inJson((node, source) => (node.type === 'property' ? '"_":0' : `[${source}]`)),
};

const MUTATIONS = { ...OF_ANY_TEXT, ...OF_JSON };

export type Edit = [mutation: string, choices: Choices];

/** JSON gets mostly edits of its structure, as the others seldom get past its syntax. */
export function editsOf(isJson: boolean): fc.Arbitrary<Edit[]> {
  const mutation = fc.oneof(
    { arbitrary: fc.constantFrom(...Object.keys(OF_ANY_TEXT)), weight: 1 },
    { arbitrary: fc.constantFrom(...Object.keys(OF_JSON)), weight: isJson ? 4 : 0 },
  );
  const edit = fc.tuple(fc.noBias(mutation), choices);
  return fc.oneof(fc.tuple(edit), fc.array(edit, { minLength: 1, maxLength: 4 }));
}

export function mutated(seed: string, edits: Edit[], words: string[]): string {
  return edits.reduce(
    (text, [name, chosen]) => MUTATIONS[name]?.(text, chosen, words) ?? text,
    seed,
  );
}

const EXTREMES: Partial<Record<NodeType, string[]>> = {
  number: ['-1', '9007199254740993'],
  string: ['"constructor"', '{}'],
};

/** A text in JSON again for each of its numbers and strings, with an extreme in that one place. */
export function withExtremes(text: string): string[] {
  const isKey = ({ offset, length }: Node): boolean => text.charAt(offset + length) === ':';
  return valuesIn(text)
    .filter((node) => !isKey(node))
    .flatMap(({ type, offset, length }) =>
      (EXTREMES[type] ?? []).map((extreme) => replaced(text, offset, length, extreme)),
    );
}
