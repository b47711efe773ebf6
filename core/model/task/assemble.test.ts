import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assemble, NODE } from '../../../testing/assembly.ts';
import { formatProblem } from '../problem.ts';

const OCR = { type: 'ocr', expected: 'Go' };
const BACK = { type: 'key', params: { keycode: 4 } };
const taskWith = (node, fields) => ({ entry: 'A', nodes: { A: { ...NODE, ...node } }, ...fields });
const top = (fields) => taskWith({}, fields);
const seeing = (recognition, fields) => taskWith({ recognition }, fields);
const doing = (type, params, rest) => taskWith({ action: { type, params, ...rest } });
const or = (member) => ({ type: 'or', any_of: [member] });
const nodeA = (...files) => assemble(...files).task.nodes.get('A');

/** Checks that the one problem is in the task's file, on the line that holds `culprit`. */
function expectOne(severity, task, culprit, message) {
  const assembly = assemble(task);
  expect(assembly.problems).toMatchObject([
    { severity, file: 't.json', message: expect.stringContaining(message) },
  ]);
  const lines = JSON.stringify(task, null, 2).split('\n');
  expect(lines[assembly.problems[0].line - 1]).toContain(culprit);
  return assembly.task;
}

it('warns of a comparison with nothing remembered, unless a plug-in may set it', () => {
  const custom = (name, params) => ({ ...NODE, action: { type: 'custom', name, params } });
  const nodes = {
    A: custom('remember', { variable: 'gold', roi: [0, 0, 9, 9] }),
    B: custom('compare', { variable: 'glod', is: 'less' }),
    C: custom('compare', { variable: 'gold', is: 'less' }),
  };
  expectOne('warning', { entry: 'A', nodes }, 'glod', 'Did you mean "gold"?');
  expect(assemble({ entry: 'A', nodes: { ...nodes, D: custom('own', {}) } }).problems).toEqual([]);
});

it('warns of a tap on what "always" has recognised', () => {
  const task = doing('click', {}, { target: 'recognized' });
  expect(expectOne('warning', task, 'target', 'no place to tap')).toBeDefined();
});

it('quotes a name that holds quotes in the other kind', () => {
  const [problem] = assemble({ entry: 'tap "Save"', nodes: { 'tap "Save"': {} } }).problems;
  expect(formatProblem(problem)).toContain(`node 'tap "Save"': `);
});

describe('errors', () => {
  it.each([
    ['A task is an object', '[', []],
    ['"entry" is missing', 'entry', top({ entry: null })],
    ['has no nodes', 'nodes', top({ nodes: {} })],
    ['"action" is missing', '"A": {', taskWith({ action: undefined })],
    ['must not be empty', 'expected', seeing({ ...OCR, expected: ' ' })],
    [
      'parameter "title" is empty',
      'expected',
      seeing({ ...OCR, expected: '${title}' }, { params: { title: '' } }),
    ],
    [
      'pattern" is not a regular',
      'pattern',
      doing('custom', { variable: 'v', roi: [0, 0, 9, 9], pattern: '(' }, { name: 'remember' }),
    ],
    ['must be a list', 'next', taskWith({ next: 'A' })],
    ['must be a whole number', 'timeout_ms', top({ defaults: { timeout_ms: 0.5 } })],
    ['at least 1', 'max_steps', top({ max_steps: 0 })],
    ['at most 1', 'threshold', seeing({ ...OCR, threshold: 65 })],
    ['one of info, warning', 'severity', taskWith({ finding: { message: 'x', severity: 'bad' } })],
    ['"entry" leads to "B"', 'entry', top({ entry: 'B' })],
    ['"next" leads to "B"', '"B"', taskWith({ next: ['A', 'B'] })],
    ['"on_timeout" leads to', 'on_timeout', taskWith({ on_timeout: 'toString' })],
    ['"on_finding" leads to', 'on_finding', top({ on_finding: 'B' })],
    ['"skip_to" leads to', 'skip_to', top({ watchdogs: [{ ...OCR, skip_to: 'B' }] })],
    ['Did you mean "template"?', 'templat', seeing({ type: 'templat' })],
    ['not {}', '"type": {}', seeing({ type: {} })],
    ['Did you mean "click"?', 'clik', doing('clik')],
    ['cannot be "always"', 'always', seeing(or({ type: 'always' }))],
    ['cannot be "always"', 'always', top({ watchdogs: [{ type: 'always' }] })],
    [
      'one of click, key, gesture',
      'wait',
      top({ popups: [{ recognition: OCR, action: { type: 'wait' } }] }),
    ],
    ['four numbers', 'roi', seeing({ ...OCR, roi: [1, 2, 3, 4, 5] })],
    ['roi[3]" is missing', 'roi', seeing({ ...OCR, roi: [1, 2, 3] })],
    ['from 0 to 0', 'box_index', seeing({ type: 'and', all_of: [OCR], box_index: 1 })],
    ['belongs to "and"', 'box_index', seeing({ ...or(OCR), box_index: 0 })],
    ['nests too deeply', '"or"', seeing(or(or(or(OCR))))],
    ['works only on click', 'repeat', doing('wait', { repeat: 2 })],
    ['A click needs', 'action', doing('click', { x: 1 })],
    ['not a regular expression', 'expected', seeing({ ...OCR, expected: '(', match: 'regex' })],
    ['Upgrade Playproof', 'schema_version', top({ schema_version: 2 })],
  ])('%s', (message, culprit, task) => {
    expect(expectOne('error', task, culprit, message)).toBeUndefined();
  });

  it('can be more than fit in the arguments of one call', () => {
    expect(assemble(taskWith({ next: Array(130_000).fill(0) })).problems.length).toBe(130_000);
  });

  it('are reported together, each with its path and node', () => {
    const { problems } = assemble(taskWith({ timeout_ms: -1, next: ['B'] }, { max_steps: 0 }));
    expect(problems.map(({ path, node }) => [path, node])).toEqual([
      ['max_steps', null],
      ['nodes.A.timeout_ms', 'A'],
      ['nodes.A.next[0]', 'A'],
    ]);
  });
});

describe('warnings', () => {
  it.each([
    ['Did you mean "timeout_ms"?', 'timeout', taskWith({ timeout: 1 })],
    ['has no meaning here', 'retries', top({ defaults: { retries: 1 } })],
    ['is empty', 'roi', seeing({ ...OCR, roi: [500, 500, 100, 50] })],
    ['outside', 'roi', seeing({ ...OCR, roi: [900, 0, 990, 9] }, { screen: [640, 480] })],
    ['no effect on "ui_text"', 'roi', seeing({ ...OCR, type: 'ui_text', roi: [0, 0, 9, 9] })],
    ['x1, y1, x2 and y2', 'params', doing('drag', { x1: 0 })],
    ['"text" that is not empty', 'params', doing('input_text', { text: ' ' })],
    ['"frames", "pinch"', 'params', doing('gesture', {})],
    ['"package" is missing', 'params', doing('custom', {}, { name: 'launch_app' })],
  ])('%s', (message, culprit, task) => {
    expect(expectOne('warning', task, culprit, message)).toBeDefined();
  });
});

describe('values', () => {
  it('have the built-in defaults, also for null', () => {
    expect(
      nodeA(taskWith({ recognition: { ...OCR, roi: null }, next: null, wait_still: {} })),
    ).toEqual({
      name: 'A',
      recognition: { ...OCR, threshold: 0.65 },
      action: { type: 'none' },
      next: [],
      timeout_ms: 10_000,
      poll_interval_ms: 1000,
      post_delay_ms: 0,
      wait_still: { timeout_ms: 5000, interval_ms: 200, threshold: 0.01 },
    });
  });

  it("replace the task's defaults whole, and null selects the built-in one", () => {
    const defaults = { timeout_ms: 1, post_delay_ms: 2, wait_still: { interval_ms: 3 } };
    expect(
      nodeA(taskWith({ timeout_ms: null, wait_still: { threshold: 0.5 } }, { defaults })),
    ).toMatchObject({
      timeout_ms: 10_000,
      post_delay_ms: 2,
      wait_still: { interval_ms: 200, threshold: 0.5 },
    });
  });

  it('may be numeric strings, and pixels are truncated', () => {
    const { recognition } = nodeA(
      seeing({ ...OCR, threshold: '0.7', roi: ['1', 2.9, '30.5', 40] }),
    );
    expect(recognition).toMatchObject({ threshold: 0.7, roi: [1, 2, 30, 40] });
  });
});

describe('node names', () => {
  const nodesNamed = (names) => names.map((name) => `"${name}": ${JSON.stringify(NODE)}`).join();

  it('may be anything, and keep their order', () => {
    const names = ['领取', '2', '1', '__proto__', 'constructor', 'note', '_x'];
    const { task, problems } = assemble(`{"entry": "__proto__", "nodes": {${nodesNamed(names)}}}`);
    expect(problems).toEqual([]);
    expect([...task.nodes.keys()]).toEqual(names);
  });

  it('may repeat with a warning, and the last wins', () => {
    const { task, problems } = assemble(`{"entry": "A", "nodes": {"A": 0,\n${nodesNamed(['A'])}}}`);
    expect(problems).toMatchObject([{ severity: 'warning', code: 'duplicate-node', line: 2 }]);
    expect(task.nodes.get('A')).toMatchObject(NODE);
  });

  it('leave room for notes, which are free anywhere', () => {
    const notes = { _why: ['x'], $id: { a: 1 }, comment: 'x', description: 'x', note: 'x' };
    const nodes = { ...notes, A: { ...NODE, ...notes, recognition: { ...OCR, ...notes } } };
    const { task, problems } = assemble({ entry: 'A', ...notes, nodes }, [
      { nodes: { ...notes, B: NODE } },
    ]);
    expect(problems).toEqual([]);
    expect([...task.nodes.keys()]).toEqual(['B', 'A']);
  });
});

describe('includes', () => {
  const includes = ['f0.json'];
  const fragment = { nodes: { A: { ...NODE, timeout_ms: 1 }, B: { ...NODE, next: ['A'] } } };

  it("may supply every node, under the task's defaults", () => {
    const task = { entry: 'B', includes, defaults: { post_delay_ms: 7 } };
    expect(nodeA(task, [fragment])).toMatchObject({ timeout_ms: 1, post_delay_ms: 7 });
  });

  it('clash, naming both files, unless the later may overwrite', () => {
    expect(assemble(top({ includes }), [fragment]).problems).toMatchObject([
      { severity: 'error', node: 'A', message: expect.stringContaining('f0.json and t.json') },
    ]);
    expect(nodeA(top({ includes, on_conflict: 'overwrite' }), [fragment]).timeout_ms).toBe(10_000);
  });

  it('are what makes on_conflict count', () => {
    expect(assemble(top({ on_conflict: 'merge' })).problems).toEqual([]);
    const { problems } = assemble({ entry: 'A', includes, on_conflict: 'merge' }, [fragment]);
    expect(problems).toMatchObject([{ severity: 'error', path: 'on_conflict' }]);
  });

  it.each([
    ['error', 'entry', { entry: 'B', nodes: { B: NODE } }],
    ['error', 'nodes', { nodes: {} }],
    ['error', 'nodes', { nodes: { _why: 'later' } }],
    ['error', 'nodes.B.next[0]', { nodes: { B: { ...NODE, next: ['C'] } } }],
    ['warning', 'author', { author: 'x', nodes: { B: NODE } }],
  ])('have an %s at %s placed in their own file', (severity, path, faulty) => {
    expect(assemble(top({ includes }), [faulty]).problems).toMatchObject([
      { severity, path, file: 'f0.json' },
    ]);
  });
});

describe('parameters', () => {
  const node = { recognition: { ...OCR, expected: '${who} $${who}' }, timeout_ms: '${ms}' };
  const task = taskWith(node, { params: { who: 'nobody', ms: 5 } });

  it('are filled in once, and keep their type', () => {
    const filled = nodeA(task, [], { who: '"${ms}$&', ms: '9' });
    expect(filled).toMatchObject({ recognition: { expected: '"${ms}$& ${who}' }, timeout_ms: 9 });
  });

  it.each([
    [{ who: 'x', sm: '1' }, 'error', 'unknown-param'],
    [{ who: 'x', ms: 'soon' }, 'error', 'invalid-value'],
  ])('given as %j bring a %s', (given, severity, code) => {
    expect(assemble(task, [], given).problems).toMatchObject([{ severity, code }]);
  });
});

it('gives a task or an error, and never throws, with any JSON at any place', () => {
  const sound = JSON.stringify(
    taskWith(
      { recognition: or({ ...OCR, roi: [0, 0, 9, 9] }), action: BACK, next: ['A'], finding: 'x' },
      {
        params: { a: 1 },
        defaults: {},
        watchdogs: [OCR],
        popups: [{ recognition: OCR, action: BACK }],
      },
    ),
  );
  let places = 0;
  JSON.parse(sound, (_, value) => (places++, value));
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, {}, [{}], '${a}', '${b}'),
  );

  const property = fc.property(fc.nat(places - 1), junk, (place, replacement) => {
    let index = 0;
    const text = JSON.stringify(
      JSON.parse(sound, (_, value) => (index++ === place ? replacement : value)),
    );
    for (const { task, problems } of [assemble(text), assemble(top(), [text])]) {
      expect(task === undefined).toBe(problems.some(({ severity }) => severity === 'error'));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
