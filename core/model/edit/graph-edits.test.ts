import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { act, taskOf } from '../../../testing/task-parts.ts';
import {
  addLink,
  addNode,
  addNodes,
  copiesOf,
  removeLinks,
  removeNodes,
  renameNode,
} from './graph-edits.ts';
import { setValue } from './json-edit.ts';
import { mergeEdits } from './merge-edits.ts';
import { placeNodes } from './placement.ts';
import { viewTask } from './task-view.ts';

const node = (more) => act('none', {}, more);
const TEXT = JSON.stringify(
  taskOf(
    { A: node({ next: ['B', 'C'] }), B: node({ next: ['C'], on_timeout: 'A' }), C: node() },
    { on_finding: 'B', watchdogs: [{ type: 'blank_screen', skip_to: 'B' }] },
  ),
  null,
  2,
);
const viewOf = (text, previous?) =>
  viewTask({ file: 't.json', text, fragments: [], fileProblems: [] }, previous);

describe('graph edits', () => {
  it('put a new node between the chosen one and its successors', () => {
    const { nodes } = JSON.parse(addNode('N', node(), 'A')(TEXT));
    expect([nodes.A.next, nodes.N.next]).toEqual([['N'], ['B', 'C']]);
  });

  it('rename a node in place, with every link to it and nothing else', () => {
    expect(renameNode('B', '商店 / buy')(TEXT)).toBe(TEXT.replaceAll('"B"', '"商店 / buy"'));
    expect(renameNode('B', 'C')(TEXT)).toBe(TEXT);
  });

  it('leave no trace of a removed node', () => {
    const text = removeNodes(['B'])(TEXT);
    expect(text).not.toMatch(/"B"|null/);
    expect(JSON.parse(text).nodes.A.next).toEqual(['C']);
  });

  it("hand the entry to the removed entry's successor", () => {
    expect(JSON.parse(removeNodes(['A'])(TEXT)).entry).toBe('B');
  });

  it('copy nodes under free names, keeping the links among them', () => {
    const copied = Object.entries(JSON.parse(TEXT).nodes).slice(0, 2);
    expect(copiesOf(copied, (name) => name === 'A')).toMatchObject([
      ['A 2', { next: ['B'] }],
      ['B', { next: [], on_timeout: 'A 2' }],
    ]);
  });

  it('raise max_steps for a task that has outgrown it', () => {
    const many = Array.from({ length: 48 }, (_, index) => [`N${index}`, node()]);
    expect(JSON.parse(addNodes(many)(TEXT)).max_steps).toBeGreaterThan(51);
  });

  it('keep a task valid, and its nodes apart on the canvas, in any order', () => {
    const name = fc.constantFrom('A', 'B', 'C', '1', '__proto__', 'note');
    const step = fc.tuple(fc.nat(4), name, name, fc.constantFrom('next', 'on_timeout'));
    const property = fc.property(fc.array(step, { maxLength: 15 }), (steps) => {
      let text = TEXT;
      for (const [choice, from, to, kind] of steps) {
        const { nodes } = viewOf(text);
        const edits = [
          !nodes.has(to) && addNode(to, node(), from),
          nodes.size > 1 && removeNodes([from]),
          renameNode(from, to),
          nodes.has(to) && addLink({ kind, from, to }),
          removeLinks([{ kind, from, to }]),
        ];
        text = edits[choice] ? edits[choice](text) : text;
      }
      const { task, problems } = viewOf(text);
      expect(problems.filter((problem) => problem.severity === 'error')).toEqual([]);
      expect(new Set([...placeNodes(task).values()].map(String)).size).toBe(task.nodes.size);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('placeNodes', () => {
  it('puts the main line in a column and branches beside it, around what is fixed', () => {
    const nodes = new Map([
      ['A', { next: ['B', 'C'] }],
      ['B', { next: [] }],
      ['C', { next: [] }],
    ]);
    expect([...placeNodes({ entry: 'A', nodes }, new Map([['A', [10, 20]]]))]).toEqual([
      ['A', [10, 20]],
      ['B', [10, 120]],
      ['C', [290, 120]],
    ]);
  });
});

describe('viewTask', () => {
  it('still knows a sound watchdog beside an unfinished one', () => {
    const { anchors } = viewOf(setValue(TEXT, ['watchdogs', 1], { type: 'ocr' }));
    expect(anchors.at(-1).path).toEqual(['watchdogs', 0]);
  });

  it('shows a node with an error, and keeps the identity of those that did not change', () => {
    const before = viewOf(TEXT);
    const after = viewOf(setValue(TEXT, ['nodes', 'C', 'action', 'type'], 'clik'), before);
    expect(after.nodes.get('C')).toMatchObject({
      label: '3',
      parsed: undefined,
      problems: [{ severity: 'error' }],
    });
    expect(after.nodes.get('A')).toBe(before.nodes.get('A'));
  });
});

describe('mergeEdits', () => {
  const withTimeout = (name, ms, text = TEXT) => setValue(text, ['nodes', name, 'timeout_ms'], ms);

  it('joins edits to different nodes, with the comments of whoever wrote some', () => {
    const mine = `// mine\n${withTimeout('A', 1)}`;
    const merge = mergeEdits({ base: TEXT, mine, theirs: withTimeout('B', 2) }, 'theirs');
    expect(merge).toEqual({ text: withTimeout('B', 2, mine), conflicts: [] });
  });

  it.each([
    ['mine', 1],
    ['theirs', 2],
  ])('names a true conflict, which %s can win', (winner, ms) => {
    const versions = {
      base: TEXT,
      mine: withTimeout('A', 1),
      theirs: withTimeout('C', 3, withTimeout('A', 2)),
    };
    expect(mergeEdits(versions, winner)).toEqual({
      text: withTimeout('C', 3, withTimeout('A', ms)),
      conflicts: [['nodes', 'A']],
    });
  });

  it("keeps a renamed node's comment and place", () => {
    const base = TEXT.replace('"B": {', '// why\n"B": {');
    const mine = renameNode('B', 'New')(base);
    const theirs = withTimeout('C', 2, base);
    expect(mergeEdits({ base, mine, theirs }, 'mine').text).toBe(withTimeout('C', 2, mine));
  });

  it('takes a file that no longer parses for a conflict, not for a deletion', () => {
    const mine = withTimeout('A', 1);
    expect(mergeEdits({ base: TEXT, mine, theirs: '{ "entry' }, 'mine')).toEqual({
      text: mine,
      conflicts: [[]],
    });
  });
});
