import { formatCount, LIMITS } from '../../base/limits.ts';
import { isObject, type JsonObject, showValue, valueAt } from '../json-value.ts';
import { fileProblem, type JsonPath, type Problem } from '../problem.ts';
import { didYouMean, rationedSuggester } from '../suggest.ts';
import type { TaskDocument } from '../task/merge.ts';
import { MOST_RETRIES } from '../task/task.ts';
import { SCRIPTS } from '../task/text-sweep.ts';
import { type Declared, keywordOf, LineReader } from './line-reader.ts';
import { STEPS } from './steps.ts';
import { LineFault, type Token, tokensOf } from './tokens.ts';
import { type Directive, DIRECTIVES, isDirective, isVerb, type Verb, VERBS } from './usage.ts';

export const RECIPE_VERSION = 1;

const LINE_TOO_LONG = `A line has at most ${formatCount(LIMITS.recipeLineCharacters)} characters. Put each step on a line of its own.`;
const LONGEST_NAME = 60;
const RUN_TIMEOUT_MS = 600_000;
const INPUTS = new Set<Verb>([
  'tap',
  'tap_row',
  'menu_row',
  'type',
  'scroll',
  'back',
  'home',
  'enter',
]);
/** Keys that are sent before a field has opened are lost. */
const BEFORE_TYPING = { timeout_ms: 1500, interval_ms: 300 };
const KNOWN_WORDS = [...Object.keys(VERBS), ...Object.keys(DIRECTIVES)];
/** What other tools call our verbs. */
const SYNONYMS = new Map(
  Object.entries({
    click: 'tap',
    press: 'tap',
    input: 'type',
    swipe: 'scroll',
    open: 'launch',
    start: 'launch',
    assert: 'wait_for',
    sleep: 'wait_for',
  }),
);

interface Place {
  line: number;
  column: number;
}

interface Step extends Place {
  verb: Verb;
  name: string;
  node: JsonObject;
}

/** A recipe, as the task that it stands for. Each part is located at the line that it came from. */
export class Recipe implements TaskDocument {
  /** The advice is about fields that a recipe cannot set. */
  readonly skipsLint = true;

  private constructor(
    readonly file: string,
    readonly value: JsonObject,
    private readonly steps: Map<string, Step>,
  ) {}

  /** Gives every line's problem where there is any. */
  static parse(file: string, text: string): Recipe | Problem[] {
    const lines = text.replace(/\r?\n$/, '').split(/\r\n?|\n/, LIMITS.recipeLines + 1);
    if (lines.length > LIMITS.recipeLines) {
      const message = `A recipe has at most ${formatCount(LIMITS.recipeLines)} lines. Split it up.`;
      return [fileProblem(file, 'syntax', message, { line: lines.length, column: 1 })];
    }
    const compiler = new Compiler(file, lines);
    if (compiler.problems.length > 0) return compiler.problems;
    if (compiler.steps.length === 0) {
      return [
        fileProblem(file, 'missing', 'The recipe has no steps. Write one, such as: tap "Start"'),
      ];
    }
    return new Recipe(
      file,
      compiler.task(),
      new Map(compiler.steps.map((step) => [step.name, step])),
    );
  }

  locate([section, name]: JsonPath): Place {
    const { line = 1, column = 1 } = (section === 'nodes' && this.steps.get(String(name))) || {};
    return { line, column };
  }

  keysAt(path: JsonPath): string[] {
    const value = valueAt(this.value, path);
    return isObject(value) ? Object.keys(value) : [];
  }
}

class Compiler {
  readonly steps: Step[] = [];
  readonly problems: Problem[] = [];
  readonly #params = new Map<string, string>();
  readonly #settings = new Map<Directive, number>();
  readonly #namesUsed = new Map<string, number>();
  #sweep: { rule_out: string[]; ignore: string[] } | undefined;
  /** The step that an `expect_change` would be about. Null after a line that could not be read. */
  #previous: Step | null | undefined;

  constructor(file: string, lines: string[]) {
    const names = new Set(
      lines.flatMap((line) => /^\s*param\s+([^\s="“]+)/i.exec(line)?.[1] ?? []),
    );
    const declared = { names, suggest: rationedSuggester() };
    for (const [index, text] of lines.entries()) {
      try {
        if (text.length > LIMITS.recipeLineCharacters) throw new LineFault(LINE_TOO_LONG, 1);
        this.#read(tokensOf(text), index + 1, declared);
      } catch (fault) {
        if (!(fault instanceof LineFault)) throw fault;
        this.#previous = null;
        const problem = fileProblem(file, fault.code, fault.message, {
          line: index + 1,
          column: fault.column,
        });
        this.problems.push({ ...problem, node: shortened(text.trim()) });
      }
    }
  }

  task(): JsonObject {
    const { steps } = this;
    const timeout_ms = this.#settings.get('step_timeout');
    const nodes = steps.map(({ verb, name, node }, index) => {
      const next = steps[index + 1];
      const params = valueAt(node, ['action', 'params']);
      if (isObject(params) && 'timeout_ms' in params) params.timeout_ms ??= timeout_ms;
      const opensField = next?.verb === 'type' && verb !== 'type' && verb !== 'wait_for';
      return [
        name,
        {
          ...node,
          ...(opensField && { wait_still: BEFORE_TYPING }),
          next: next ? [next.name] : [],
        },
      ];
    });
    return {
      entry: steps[0]?.name,
      params: Object.fromEntries(this.#params),
      back_fallback: false,
      max_steps: steps.length,
      run_timeout_ms: this.#settings.get('timeout') ?? RUN_TIMEOUT_MS,
      ...(timeout_ms && { defaults: { timeout_ms } }),
      ...(this.#sweep && { text_sweep: this.#sweep }),
      nodes: Object.fromEntries(nodes) as JsonObject,
    };
  }

  #read(tokens: Token[], line: number, declared: Declared): void {
    const [first] = tokens;
    if (!first) return;
    const word = keywordOf(first);
    if (isDirective(word)) {
      const reader = new LineReader(tokens, DIRECTIVES[word], declared);
      this.#direct(word, reader);
      return reader.end();
    }
    if (!isVerb(word))
      throw new LineFault(
        `${showValue(first.text)} is no verb.${suggestVerb(word)}`,
        first.column,
        'unknown-verb',
      );

    const reader = new LineReader(tokens, VERBS[word][0], declared);
    const node = STEPS[word](reader);
    reader.end();
    this.#previous = {
      verb: word,
      name: this.#nameOf(word, tokens),
      node,
      line,
      column: first.column,
    };
    this.steps.push(this.#previous);
  }

  #direct(directive: Directive, line: LineReader): void {
    if (directive === 'expect_change') return this.#expectChange(line);
    if (directive === 'param') return this.#declare(line);
    if (directive === 'text_sweep') return this.#sweepText(line);
    if (this.#settings.has(directive)) throw line.fault(`"${directive}" is set twice. Remove one.`);
    const value = directive === 'version' ? line.count(1, 999) : line.duration();
    if (directive === 'version' && value > RECIPE_VERSION) {
      throw line.fault(
        `Version ${value} is newer than this Playproof can read (${RECIPE_VERSION}). Upgrade Playproof.`,
      );
    }
    this.#settings.set(directive, value);
  }

  /** Several lines add up, so that a long list of what to ignore stays readable. */
  #sweepText(line: LineReader): void {
    const sweep = (this.#sweep ??= { rule_out: [], ignore: [] });
    for (let word = line.keyword('no', 'ignore'); word; word = line.keyword('no', 'ignore')) {
      if (word === 'no') sweep.rule_out.push(line.choice(SCRIPTS));
      else sweep.ignore.push(line.text('the text to ignore'));
    }
  }

  #declare(line: LineReader): void {
    const name = line.literal('a name');
    if (!/^[\p{L}\p{N}_.-]+$/u.test(name))
      throw line.fault('A name has only letters, digits, _ and -.');
    if (this.#params.has(name)) throw line.fault(`"${name}" is declared twice. Remove one.`);
    line.keyword('=');
    this.#params.set(name, line.literal('a default'));
  }

  #expectChange(line: LineReader): void {
    const step = this.#previous;
    if (step !== null && (!step || !INPUTS.has(step.verb) || step.node.expect_change)) {
      throw line.fault(`It must come right after one of: ${[...INPUTS].join(', ')}.`);
    }
    const within_ms = line.duration();
    const retry = line.keyword('retry') ? line.count(0, MOST_RETRIES) : 0;
    if (retry > 0 && step?.verb === 'type') {
      throw line.fault('Typing is never repeated, as the text might arrive twice. Remove "retry".');
    }
    const reason = line.keyword('else') && { else: line.text('the reason') };
    if (step) step.node.expect_change = { within_ms, retry, ...reason };
  }

  /** The step in its own words, so that its history outlives a line that is added above it. */
  #nameOf(verb: Verb, tokens: Token[]): string {
    const end = tokens.findIndex(
      (token, at) => at > 0 && ['else', 'within'].includes(keywordOf(token)),
    );
    const words = tokens
      .slice(1, end < 0 ? undefined : end)
      .map(({ text, isQuoted }) => (isQuoted ? `"${text}"` : text));
    // A parameter in a link would be filled in, and lead nowhere.
    const name = shortened([verb, ...words].join(' ').replace(/(?<!\$)\$+\{/g, '{'));
    const count = (this.#namesUsed.get(name) ?? 0) + 1;
    this.#namesUsed.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  }
}

function shortened(text: string): string {
  const letters = Array.from(text.slice(0, 4 * LONGEST_NAME));
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join('')}…` : text;
}

function suggestVerb(word: string): string {
  const synonym = SYNONYMS.get(word);
  if (synonym) return ` Did you mean "${synonym}"?`;
  return (
    didYouMean(word, KNOWN_WORDS) ||
    ` Use one of: ${KNOWN_WORDS.join(', ')}. A comment starts with #.`
  );
}
