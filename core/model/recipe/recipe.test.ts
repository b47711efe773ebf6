import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isError } from '../problem.ts';
import { assembleTask } from '../task/assemble.ts';
import { parseTask } from '../task/parse-task.ts';
import { Recipe } from './recipe.ts';
import { quoted } from './tokens.ts';

function load(text, params = {}) {
  const document = Recipe.parse('a.recipe', text);
  if (Array.isArray(document)) return { problems: document, nodes: [], task: undefined };
  const { task, problems, lint } = assembleTask({ name: 'a', document, fragments: [], params });
  return { task, problems: [...problems, ...lint], nodes: [...(task?.nodes.values() ?? [])] };
}

describe('a recipe', () => {
  it('becomes a chain of nodes that never falls back on BACK', () => {
    const { task, nodes, problems } = load(
      'timeout 2m\nstep_timeout 4s\nparam q = tide\n\ntap_row "${q}" else "Gone" # why\nexpect_change 1.5s retry 2\nback\nback\nplaying',
      { q: 'fog' },
    );
    expect(problems).toEqual([]);
    expect(task).toMatchObject({
      back_fallback: false,
      run_timeout_ms: 120_000,
      entry: 'tap_row "{q}"',
    });
    expect(nodes).toMatchObject([
      {
        recognition: { type: 'row', expected: 'fog' },
        timeout_ms: 4000,
        else: 'Gone',
        expect_change: { within_ms: 1500, retry: 2 },
        next: ['back'],
      },
      { action: { params: { keycode: 4 } }, next: ['back (2)'] },
      { next: ['playing'] },
      { action: { name: 'playing', params: { timeout_ms: 4000 } }, next: [] },
    ]);
  });

  it.each([
    ['Tap “Night Market”', 'Night Market'],
    ['tap　「设置」', '设置'],
    ['tap“设置”else“没有”', '设置'],
    ['tap "Night Market”', 'Night Market'],
    ['tap "Delete “a”?"', 'Delete “a”?'],
    ['tap ‘Don’t ask’', 'Don’t ask'],
    ['\ttap "#1 // hit" // a comment', '#1 // hit'],
    ['wait-for Shop within 3 s', 'Shop'],
    ['tap "$${x}"', '${x}'],
  ])('reads %s', (line, expected) => {
    expect(load(line).nodes).toMatchObject([{ recognition: { expected } }]);
  });

  it('reports every line that is wrong, with its step and the near miss', () => {
    const faults = {
      'expect_change 3s': 'must come right after',
      'tapp "Shop"': 'Did you mean "tap"?',
      'tap 100 200': 'no coordinates',
      'tap Night Market': 'in quotes',
      'tap "Shop': 'no closing quote',
      'tap "${qeury}"': 'Did you mean "query"?',
      'tap "Shop" els "x"': 'Did you mean "else"?',
      'wait_for "Shop" within 3': 'is no time',
      'wait_for "(" match regex': 'not a regular expression',
      'scroll dwon': 'Did you mean "down"?',
      'launch Music': 'no package name',
      'version 2': 'Upgrade',
      'type ""': 'empty',
    };
    const { problems } = load([...Object.keys(faults), 'param query "a"'].join('\r\n'));
    expect(problems).toMatchObject(
      Object.entries(faults).map(([node, words], at) => ({
        file: 'a.recipe',
        line: at + 1,
        node,
        message: expect.stringContaining(words),
      })),
    );
  });

  it('refuses to type again, to be empty, and to be endless', () => {
    expect(load('type "a"\nexpect_change 3s retry 1').problems[0].message).toMatch(
      'never repeated',
    );
    expect(load('# nothing').problems[0].message).toMatch('no steps');
    expect(load('back\n'.repeat(20_000)).problems[0].message).toMatch('at most 10,000 lines');
  });

  it('places the fault of a given value at the line that uses it', () => {
    const { problems } = load('param q "a"\nback\ntap "${q}"', { q: ' ' });
    expect(problems).toMatchObject([{ line: 3, node: 'tap "{q}"', severity: 'error' }]);
  });

  it('is told from JSON by its ending, or else by its text', () => {
    expect(parseTask('a.txt', 'tap "{"')).toBeInstanceOf(Recipe);
    expect(parseTask('a.txt', '// JSON\n{"entry": "A"}')).toMatchObject({ value: { entry: 'A' } });
    expect(parseTask('a.json', 'back')).toMatchObject([{ code: 'syntax' }]);
  });
});

describe('for any input', () => {
  const options = { seed: 6, numRuns: 300 };

  it('a quoted text arrives as it was', () => {
    const text = fc
      .string({
        unit: fc.oneof(
          fc.constantFrom(...Array.from('"\\\'“”# ${')),
          fc.string({ unit: 'grapheme', maxLength: 1 }),
        ),
      })
      .filter((each) => each.trim() !== '' && !/[\r\n]|\$\{/.test(each));
    fc.assert(
      fc.property(fc.array(text, { minLength: 1 }), (texts) => {
        const { nodes } = load(texts.map((each) => `tap ${quoted(each)}`).join('\n'));
        expect(nodes).toMatchObject(texts.map((expected) => ({ recognition: { expected } })));
      }),
      options,
    );
  });

  it('there is a valid task, or an error on one of its lines', () => {
    const verb = fc.constantFrom(
      ...'tap type back scroll playing guard launch param timeout expect_change constructor'.split(
        ' ',
      ),
    );
    const word = fc.constantFrom(
      ...'"a" a.b else within to gone retry 1 3s " = # ${a} a __proto__'.split(' '),
    );
    const line = fc
      .tuple(verb, fc.array(word, { maxLength: 3 }))
      .map((parts) => parts.flat().join(' '));
    fc.assert(
      fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
        const { task, problems } = load(lines.join('\n'));
        expect(task === undefined).toBe(problems.some(isError));
        expect(problems.filter(({ line: at }) => at < 1 || at > lines.length)).toEqual([]);
      }),
      options,
    );
  });
});
