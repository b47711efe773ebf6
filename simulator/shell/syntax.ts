import { ShellSyntaxError, tokenize, type Token, type Word } from './words.ts';

export interface Redirection {
  descriptor: number;
  operator: string;
  target: Word;
}

export interface SimpleCommand {
  assignments: { name: string; value: Word }[];
  words: Word[];
  redirections: Redirection[];
}

export interface Pipeline {
  /** How the previous pipeline must have ended for this one to run. */
  after: 'anything' | 'success' | 'failure';
  commands: SimpleCommand[];
}

const SEPARATORS = new Map<Token | undefined, Pipeline['after']>([
  [';', 'anything'],
  ['&', 'anything'],
  ['\n', 'anything'],
  [undefined, 'anything'],
  ['&&', 'success'],
  ['||', 'failure'],
]);

/** Parses the whole script first: as in `sh`, nothing runs when the syntax is wrong. */
export function parseScript(script: string): Pipeline[] {
  const tokens = tokenize(script);
  const pipelines: Pipeline[] = [];
  let after: Pipeline['after'] = 'anything';
  while (tokens.length > 0 || after !== 'anything') {
    if (skip(tokens, '\n')) continue;
    const commands = [takeCommand(tokens)];
    while (skip(tokens, '|')) commands.push(takeCommand(tokens));
    pipelines.push({ after, commands });

    const separator = tokens.shift();
    const next = SEPARATORS.get(separator);
    if (!next) throw unexpected(separator);
    after = next;
  }
  return pipelines;
}

function skip(tokens: Token[], operator: string): boolean {
  return tokens[0] === operator && tokens.shift() !== undefined;
}

function takeCommand(tokens: Token[]): SimpleCommand {
  const command: SimpleCommand = { assignments: [], words: [], redirections: [] };
  const available = tokens.length;
  for (let token = tokens[0]; token !== undefined; token = tokens[0]) {
    if (typeof token === 'string' && !token.includes('>')) break;
    tokens.shift();
    if (typeof token === 'string') command.redirections.push(redirection(token, tokens.shift()));
    else addWord(command, token);
  }
  if (tokens.length === available) throw unexpected(tokens[0]);
  return command;
}

function redirection(token: string, target: Token | undefined): Redirection {
  if (!Array.isArray(target)) throw unexpected(target);
  const arrow = token.indexOf('>');
  return { descriptor: arrow === 0 ? 1 : Number(token[0]), operator: token.slice(arrow), target };
}

function addWord(command: SimpleCommand, word: Word): void {
  const [first, ...rest] = word;
  const mayAssign = command.words.length === 0 && first?.kind === 'text' && !first.quoted;
  const [, name, value = ''] = (mayAssign && /^([A-Za-z_]\w*)=(.*)$/s.exec(first.value)) || [];
  if (name === undefined) {
    command.words.push(word);
    return;
  }
  // An assignment's value is never split, as if it were all in quotes.
  const parts: Word = [{ kind: 'text', value, quoted: true }, ...rest];
  command.assignments.push({ name, value: parts.map((part) => ({ ...part, quoted: true })) });
}

function unexpected(token: Token | undefined): ShellSyntaxError {
  const what = typeof token === 'string' ? `'${token}'` : 'EOF';
  return new ShellSyntaxError(`syntax error: unexpected ${what}`);
}
